import { closeSync, openSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../kube/input-error.ts';

/** Turns a failed system call on `path` into one sentence. Any other error is returned as it is. */
export function cannotRead(path: string, error: unknown): unknown {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return cause ? new InputError(`Cannot read ${path}: ${cause}.`) : error;
}

export function withFile<T>(path: string, use: (fd: number) => T): T {
  let fd: number | undefined;
  try {
    fd = openSync(path, 'r');
    return use(fd);
  } catch (error) {
    throw cannotRead(path, error);
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}
