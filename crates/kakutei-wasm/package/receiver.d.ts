/** What takes the results of a call from the module. By throwing, it ends the call. */
export interface Receiver {
  total(records: number, notes: string[]): void;
  columns(names: string[], csv: string): void;
  rows(json: string, csv: string): void;
}
