import { expect, it } from 'vitest';
import { PLATFORMS } from '../../bench/wrap.ts';
import { SHAPES } from './shapes.ts';
import { event, jsonLines, readFile, readMessage } from './support.ts';

const PLAIN = 'hunter2-hunter2';
const ENCODED = btoa(PLAIN);
const secret = (more = {}) => ({ kind: 'Secret', metadata: { name: 'db' }, data: { password: ENCODED }, ...more });
const about = (resource, changes, more = {}) =>
  event(1, {
    objectRef: { resource, namespace: 'shop', name: 'db', apiVersion: 'v1', ...more },
    requestObject: undefined,
    responseObject: undefined,
    ...changes,
  });
const refusal = (message) => ({
  responseStatus: { metadata: {}, message, code: 422 },
  responseObject: { kind: 'Status', message, details: { causes: [{ message }] }, code: 422 },
});
const copy = (key) => ({ metadata: { annotations: { [key]: JSON.stringify({ stringData: { password: PLAIN } }) } } });
const webhookPatch = JSON.stringify({ patch: [{ op: 'add', path: '/data/password', value: ENCODED }] });

const CASES = {
  'a create': about('secrets', { requestObject: secret({ stringData: { a: PLAIN } }), responseObject: secret() }),
  'a merge patch': about('secrets', { verb: 'patch', requestObject: { data: { password: ENCODED, old: null } } }),
  'a JSON patch': about('secrets', {
    verb: 'patch',
    requestObject: [
      { op: 'replace', path: '/data/password', value: ENCODED },
      { op: 'add', path: '/stringData', value: { a: PLAIN } },
      { op: 'replace', path: '', value: secret() },
      { op: 'add', path: '/metadata/annotations/copy', value: JSON.stringify(secret()) },
    ],
  }),
  'a deleted collection': about('secrets', { verb: 'deletecollection', responseObject: { items: [secret()] } }),
  "kubectl's copy": about('secrets', { requestObject: copy('kubectl.kubernetes.io/last-applied-configuration') }),
  "another tool's copy": about('secrets', { requestObject: copy('kapp.k14s.io/original') }),
  'an echo in a refusal': about('secrets', { requestObject: secret(), ...refusal(`"${PLAIN}" is too weak`) }),
  'a quoted patch with no body': about('secrets', {
    responseStatus: refusal(`Invalid value: ${JSON.stringify(JSON.stringify(secret()))}`).responseStatus,
  }),
  "a webhook's patch": about('secrets', {
    annotations: { 'patch.webhook.admission.k8s.io/round_0_index_0': webhookPatch },
  }),
  'a TokenRequest': about(
    'serviceaccounts',
    { responseObject: { status: { token: PLAIN } } },
    { subresource: 'token' },
  ),
  'a TokenReview': about(
    'tokenreviews',
    { requestObject: { spec: { token: PLAIN } } },
    { apiGroup: 'authentication.k8s.io' },
  ),
  'an OAuth token': about(
    'oauthaccesstokens',
    { requestURI: `/oauthaccesstokens/${PLAIN}` },
    { name: PLAIN, apiGroup: 'oauth.openshift.io' },
  ),
  'an OAuth client': about('oauthclients', { requestObject: { secret: PLAIN } }, { apiGroup: 'oauth.openshift.io' }),
};

it.each(Object.entries(CASES))('keeps no secret of %s, in any shape', async (_, logged) => {
  const shapes = [...Object.values(SHAPES), () => PLATFORMS.GKE([JSON.stringify(logged)])];
  const reads = [await readFile(jsonLines([logged])), ...shapes.map((write) => readMessage(write([logged])))];
  for (const { rows } of reads) {
    expect(rows).toHaveLength(1);
    expect(rows[0].line.toString()).not.toMatch(new RegExp(`${PLAIN}|${ENCODED}`));
  }
});

it('masks what a webhook said of a Secret whose body was cut off', () => {
  const denial = 'admission webhook "a.b" denied the request: ';
  const line = JSON.stringify(about('secrets', { requestObject: secret(), ...refusal(`${denial}${PLAIN} is weak`) }));
  expect(readMessage(line.slice(0, -120)).requests[0].status.message).toBe(`${denial}***`);
});

it('keeps keys, labels, the type and what a patch removes', () => {
  const metadata = { name: 'db', labels: { data: 'yes', token: 'no' }, annotations: { owner: 'shop', secret: 'db' } };
  const requestObject = secret({ metadata, type: 'Opaque', data: { password: ENCODED, old: null } });
  const [request] = readMessage(about('secrets', { requestObject })).requests;
  expect(request.requestObject).toEqual({ ...requestObject, data: { password: '', old: null } });
});

it("blanks a review's old object", () => {
  const request = {
    uid: '1',
    operation: 'DELETE',
    resource: { resource: 'secrets' },
    userInfo: {},
    oldObject: secret(),
  };
  expect(readMessage({ request }).requests[0].oldObject.data).toEqual({ password: '' });
});

it('leaves the data of a ConfigMap, which policies take as params', () => {
  const requestObject = { kind: 'ConfigMap', data: { limit: '3' } };
  expect(readMessage(about('configmaps', { requestObject })).requests[0].requestObject).toEqual(requestObject);
});
