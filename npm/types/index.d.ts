import type { CommandMethods, Commands } from '../generated/api.js';

export * from '../generated/api.js';

/** An object's id. One past 2^53 is a bigint, so that it stays exact. */
export type Id = number | bigint;

export interface Progress {
  /** Such as "reading" or "dominators". */
  phase: string;
  done: number;
  /** 0 where it is unknown. */
  total: number;
}

export interface CallOptions {
  /** Stops the work, and rejects the promise with the signal's reason. */
  signal?: AbortSignal;
  /** Called about twenty times a second during long work. */
  onProgress?(progress: Progress): void;
  /** Takes each warning, in place of `process.emitWarning()`. */
  onWarning?(message: string): void;
}

export interface RunOptions extends CallOptions {
  /** Leaves the reply's other form empty. */
  want?: 'json' | 'text';
}

export interface Reply<Result> {
  /** What the command prints with `--json`. */
  json: Result;
  /** What it prints without. */
  text: string;
  /** 1 for a leak or a broken budget, and otherwise 0. */
  exitStatus: number;
  /** The full length of each list that `top` and `skip` page. */
  rowCounts: Record<string, number>;
  warnings: string[];
}

/** Runs a command for its text and its exit status as well as its JSON. */
export function run<Name extends keyof Commands>(
  command: Name,
  options?: Commands[Name]['options'] & RunOptions,
): Promise<Reply<Commands[Name]['result']>>;

/** Frees the loaded snapshots, once the calls that were made have finished. Later calls still work. */
export function close(): Promise<void>;

export interface Workspace extends CommandMethods {}

/** A process of heapsnap's, which keeps snapshots loaded. The module's own functions share one. */
export class Workspace {
  /** `memory` bounds the snapshots that stay loaded: bytes, or text such as "500MB". */
  constructor(options?: { memory?: number | string });
  run: typeof run;
  close: typeof close;
}

export class HeapsnapError extends Error {}

/** A file that cannot be read as what it should be. */
export class InputError extends HeapsnapError {
  kind: 'unreadable' | 'empty' | 'truncated' | 'unrecognized' | 'malformed' | 'limit';
  file: string;
  /** Empty outside any section. */
  section: string;
  /** In bytes, after any decompression. */
  offset: number | null;
}

/** A file that could not be written. Nothing is left under its name. */
export class OutputError extends HeapsnapError {}
/** A node, class or other name that the snapshot does not have. */
export class NotFoundError extends HeapsnapError {}
/** An argument that makes no sense. */
export class UsageError extends HeapsnapError {}
/** More than the machine, or WebAssembly, can hold. */
export class OutOfMemoryError extends HeapsnapError {}
