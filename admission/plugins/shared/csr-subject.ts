import { createRequire } from 'node:module';
import type { AsnType } from 'asn1js';

const COMMON_NAME = '2.5.4.3';
const ORGANIZATION = '2.5.4.10';
const PEM = /-----BEGIN ([A-Z ]+)-----([^-]*)-----END \1-----/;

export interface Subject {
  readonly commonName: string;
  readonly organizations: readonly string[];
}

/** The subject of a CertificateSigningRequest's `spec.request`, or why it cannot be read. */
export function subjectOf(request = ''): Subject | { readonly error: string } {
  const [, type, body = ''] = PEM.exec(Buffer.from(request, 'base64').toString()) ?? [];
  if (type !== 'CERTIFICATE REQUEST') return { error: 'PEM block type must be CERTIFICATE REQUEST' };

  const asn1: typeof import('asn1js') = createRequire(import.meta.url)('asn1js');
  const partsOf = (node?: AsnType) => (node instanceof asn1.Constructed ? node.valueBlock.value : []);
  // RFC 2986: a request is (info, ...), info is (version, subject, ...), and a subject is sets of (type, value).
  const [info] = partsOf(asn1.fromBER(Buffer.from(body, 'base64')).result);
  const [, subject] = partsOf(info);
  if (!subject) return { error: 'asn1: structure error' };

  const attributes = partsOf(subject).flatMap(partsOf).map(partsOf);
  const valuesOf = (oid: string) =>
    attributes.flatMap(([name, value]) =>
      name instanceof asn1.ObjectIdentifier && name.getValue() === oid && value instanceof asn1.BaseStringBlock
        ? [value.getValue()]
        : [],
    );
  return { commonName: valuesOf(COMMON_NAME).at(-1) ?? '', organizations: valuesOf(ORGANIZATION) };
}
