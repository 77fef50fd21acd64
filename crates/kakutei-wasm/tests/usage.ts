// Must compile against the installed package.

import { ShortfallError, canonical, explain, generate, hint, rate, rateFile, solve } from "kakutei";

const { puzzle } = generate({ grade: "hard", clues: [24, null], seed: 1n });
const many: string[] = generate(3, { technique: ["x-wing"] }).map((made) => made.solution);
export const er: number | null | undefined = rate(puzzle, { scale: ["se", "hodoku"], timeout: 1 }).er;
export const solutions: (string | null)[] = solve(many, { count: 10 }).map((row) => row.solution);
export const form: string | null = canonical(new Uint8Array(81)).canonical;
export const effect: string = explain(puzzle).steps[0].effect;
export const proof: string[] | undefined = explain([puzzle], { compact: true })[0].steps[0].proof;
export const mistake: number | undefined = hint({ id: 7, puzzle, candidates: [[1, 2], "3", null] }).mistakes?.[0].row;
export const csv: string = rateFile(puzzle, { onProgress: ({ total }) => total.toFixed() }).csv;
export const found = (error: unknown) => (error instanceof ShortfallError ? error.puzzles : []);

// @ts-expect-error A shallow hint has no effect.
hint(puzzle, { depth: "where" }).steps[0].effect;
// @ts-expect-error There is no such scale.
rate(puzzle, { scale: "richter" });
