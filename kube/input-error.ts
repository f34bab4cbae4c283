/** A fault in what the user gave us. Its message is one sentence that names the cause, shown without a stack. */
export class InputError extends Error {
  override readonly name = 'InputError';
}
