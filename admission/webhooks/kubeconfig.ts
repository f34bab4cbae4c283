import type { Field } from '../field.ts';
import type { Call } from '../plugin.ts';

/** How to talk to a backend. `server` is for messages and for its path and certificate name: it is never dialled. */
export type Backend = Pick<Call, 'path' | 'tls' | 'token'> & { readonly server: string };

/** Reads the current context of a kubeconfig whose certificate files have been inlined. */
export function readKubeconfig(kubeconfig: Field): Backend {
  const named = (kind: string, name: Field | undefined) => {
    const entries = kubeconfig.get(`${kind}s`).items();
    const wanted = name?.optional()?.string() ?? '';
    const entry = entries.find((it) => (it.get('name').value ?? '') === wanted);
    return (entry ?? (wanted ? name?.fail(`names no ${kind} in this file`) : entries[0]))?.get(kind);
  };
  const context = named('context', kubeconfig.get('current-context'));
  const cluster = named('cluster', context?.get('cluster')) ?? kubeconfig.get('clusters').fail('must not be empty');
  const user = named('user', context?.get('user'));
  const text = (field: Field | undefined) => field?.optional()?.string();
  const pem = (field: Field | undefined) => field?.optional() && Buffer.from(field.string(), 'base64').toString();

  const server = cluster.get('server').string();
  if (!URL.canParse(server)) cluster.get('server').fail('must be a URL');
  const { pathname, hostname } = new URL(server);
  const tls = {
    ca: pem(cluster.get('certificate-authority-data')),
    cert: pem(user?.get('client-certificate-data')),
    key: pem(user?.get('client-key-data')),
    serverName: text(cluster.get('tls-server-name')) ?? hostname,
  };
  return { server, path: pathname, tls, token: text(user?.get('token')) };
}
