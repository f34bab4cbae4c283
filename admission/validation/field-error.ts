import type { Reason } from '../plugin.ts';

/** One of apimachinery's `field.Error`s. Its `detail` is the server's sentence. */
export interface FieldError extends Reason {
  readonly detail: string;
}

/** The summary leaves out positions and amounts, so that reports can group by it. */
function fieldError(path: string, type: string, problem = ''): FieldError {
  const gist = problem.replace(/ of [\d.]\S*$|\n[\s\S]*/, '') || type;
  const summary = `${path.replace(/\[\d+\]/g, '[*]')}: ${gist}`;
  return { summary, detail: [path, type, problem].filter(Boolean).join(': ') };
}

export const invalid = (path: string, value: unknown, problem: string) =>
  fieldError(path, `Invalid value: ${JSON.stringify(value)}`, problem);
export const duplicate = (path: string, value: string) => fieldError(path, `Duplicate value: ${JSON.stringify(value)}`);
export const notFound = (path: string, value: string) => fieldError(path, `Not found: ${JSON.stringify(value)}`);
export const required = (path: string, problem?: string) => fieldError(path, 'Required value', problem);
export const notAllowed = (path: string, problem: string) => fieldError(path, 'Forbidden', problem);
