import { type FieldError, invalid } from './field-error.ts';

const VALUE = '(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?';
const IS_VALUE = new RegExp(`^${VALUE}$`);
const BAD_VALUE = `a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character (e.g. 'MyValue',  or 'my_value',  or '12345', regex used for validation is '${VALUE}')`;

/** A mutator that copies a user's or an image's name into a label often makes an invalid one. */
export function labelErrors(labels: Readonly<Record<string, string>> | undefined, path: string): FieldError[] {
  return Object.values(labels ?? {}).flatMap((value) => {
    const problems = [
      Buffer.byteLength(`${value}`) > 63 && 'must be no more than 63 characters',
      !IS_VALUE.test(value) && BAD_VALUE,
    ];
    return problems.flatMap((problem) => (problem ? invalid(path, value, problem) : []));
  });
}
