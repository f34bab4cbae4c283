import { closeSync, openSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../kube/input-error.ts';
import type { Micros } from '../kube/types.ts';

export const STDIN = '-';

export interface InputFile {
  readonly path: string;
  /** Undefined for a pipe. */
  readonly size: number | undefined;
  /** When it was last written. */
  readonly time: Micros;
}

/** The files that paths name, each once however it is linked. In folders, hidden files and pipes are passed over. */
export function listFiles(paths: readonly string[]): InputFile[] {
  const seen = new Set<string>();
  const list = (path: string, isNamed: boolean): InputFile[] => {
    if (path === STDIN) return [{ path, size: undefined, time: Date.now() * 1000 }];
    try {
      const stats = statSync(path, { bigint: true });
      const identity = stats.ino ? `${stats.dev}:${stats.ino}` : path;
      if (seen.has(identity)) return [];
      seen.add(identity);
      if (stats.isDirectory()) {
        const names = readdirSync(path).filter((name) => !name.startsWith('.'));
        return names.sort().flatMap((name) => list(join(path, name), false));
      }
      const size = stats.isFile() ? Number(stats.size) : undefined;
      return size !== undefined || isNamed ? [{ path, size, time: Number(stats.mtimeMs) * 1000 }] : [];
    } catch (error) {
      throw cannotRead(path, error);
    }
  };
  return [...new Set(paths)].flatMap((path) => list(path, true));
}

/** Turns a failed system call on `path` into one sentence. Any other error is returned as it is. */
export function cannotRead(path: string, error: unknown): unknown {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return cause ? new InputError(`cannot read ${path}: ${cause}`) : error;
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
