import { validateName } from '../../kube/names.ts';
import { type FieldError, invalid } from './field-error.ts';

/** A mutator that copies a user's or an image's name into a label often makes an invalid one. */
export function labelErrors(labels: Readonly<Record<string, string>> | undefined, path: string): FieldError[] {
  return Object.values(labels ?? {}).flatMap((value) =>
    validateName('labelValue', `${value}`).map((problem) => invalid(path, value, problem)),
  );
}
