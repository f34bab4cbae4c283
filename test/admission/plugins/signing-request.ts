import { generateKeyPairSync, sign } from 'node:crypto';
import * as asn1 from 'asn1js';
import { manifest } from '../support.ts';

const sequence = (...value) => new asn1.Sequence({ value });
const oid = (value) => new asn1.ObjectIdentifier({ value });

/** A CertificateSigningRequest with a real, signed PKCS #10 request for this subject. */
export function signingRequest(name, signerName, commonName = 'someone', organizations = []) {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const attribute = (type, value) => new asn1.Set({ value: [sequence(oid(type), new asn1.Utf8String({ value }))] });
  const info = sequence(
    new asn1.Integer({ value: 0 }),
    sequence(...organizations.map((value) => attribute('2.5.4.10', value)), attribute('2.5.4.3', commonName)),
    asn1.fromBER(publicKey.export({ type: 'spki', format: 'der' })).result,
    new asn1.Constructed({ idBlock: { tagClass: 3, tagNumber: 0 } }),
  );
  const signature = new asn1.BitString({ valueHex: sign(null, Buffer.from(info.toBER()), privateKey) });
  const der = Buffer.from(sequence(info, sequence(oid('1.3.101.112')), signature).toBER());
  const pem = `-----BEGIN CERTIFICATE REQUEST-----\n${der.toString('base64')}\n-----END CERTIFICATE REQUEST-----\n`;
  const spec = { signerName, request: btoa(pem), usages: ['client auth', 'digital signature'] };
  return manifest('certificates.k8s.io/v1', 'CertificateSigningRequest', name, { spec });
}
