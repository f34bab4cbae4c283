/** `CallResult.error` for an endpoint that did not answer in time. */
export const TIMED_OUT = 'context deadline exceeded';

const STATUS_TEXTS: ReadonlyMap<number, string> = new Map([
  [400, 'the server rejected our request for an unknown reason'],
  [401, 'the server has asked for the client to provide credentials'],
  [404, 'the server could not find the requested resource'],
  [405, 'the server does not allow this method on the requested resource'],
  [409, 'the server reported a conflict'],
  [422, 'the server rejected our request due to an error in our request'],
  [429, 'the server has received too many requests and has asked us to try again later'],
  [503, 'the server is currently unable to handle the request'],
  [504, 'the server was unable to return a response in the time allotted, but may still be processing the request'],
]);

/** An HTTP failure, as the API server's client words it. */
export function describeStatus(code: number, contentType: string | undefined, body: string): string {
  const text = !contentType || contentType.startsWith('text/') ? body.slice(0, 2048).trim() : 'unknown';
  if (code === 403) return text;
  const other =
    code >= 500
      ? `an error on the server (${JSON.stringify(text)}) has prevented the request from succeeding`
      : `the server responded with the status code ${code} but did not return more information`;
  return STATUS_TEXTS.get(code) ?? other;
}

/** The server names the URL only when no answer came. */
export const describeFailure = (error: string, url: string, timeoutSeconds: number) =>
  error === TIMED_OUT ? `Post "${url}?timeout=${timeoutSeconds}s": ${error}` : error;
