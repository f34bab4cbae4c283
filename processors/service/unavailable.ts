/** The service cannot do this now, and the client should try again. The message says why. */
export class Unavailable extends Error {
  override readonly name = 'Unavailable';
}
