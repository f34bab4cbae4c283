/** A patch that the API server would refuse, with its words. */
export class PatchError extends Error {
  override readonly name = 'PatchError';
}
