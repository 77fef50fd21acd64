/** The step viewer's entry, from the program's `templates/explain.js`. */
declare function openWalkthrough(walkthrough: import("kakutei/manual").Walkthrough): void;

/** Only workers have this, and TypeScript's types for them cannot be mixed with those for pages. */
declare class FileReaderSync {
  readAsText(file: Blob): string;
}
