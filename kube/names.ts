// Kubernetes' rules for names and labels, with the messages of version 1.34.

const LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
const QUALIFIED = '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]';
const ALPHANUMERIC_ENDS = 'must start and end with an alphanumeric character';

interface Rule {
  readonly maxLength: number;
  readonly pattern: RegExp;
  readonly message: string;
}

function rule(maxLength: number, pattern: string, explanation: string, examples: string[]): Rule {
  const shown = examples.map((example) => `'${example}', `).join(' or ');
  return {
    maxLength,
    pattern: new RegExp(`^${pattern}$`),
    message: `${explanation} (e.g. ${shown}regex used for validation is '${pattern}')`,
  };
}

const RULES = {
  dns1123Label: rule(
    63,
    LABEL,
    `a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and ${ALPHANUMERIC_ENDS}`,
    ['my-name', '123-abc'],
  ),
  dns1123Subdomain: rule(
    253,
    `${LABEL}(\\.${LABEL})*`,
    `a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and ${ALPHANUMERIC_ENDS}`,
    ['example.com'],
  ),
  dns1035Label: rule(
    63,
    '[a-z]([-a-z0-9]*[a-z0-9])?',
    "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character",
    ['my-name', 'abc-123'],
  ),
  labelValue: rule(
    63,
    `(${QUALIFIED})?`,
    `a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', and ${ALPHANUMERIC_ENDS}`,
    ['MyValue', 'my_value', '12345'],
  ),
  namePart: rule(63, QUALIFIED, `must consist of alphanumeric characters, '-', '_' or '.', and ${ALPHANUMERIC_ENDS}`, [
    'MyName',
    'my.name',
    '123-abc',
  ]),
};

export type NameKind = keyof typeof RULES;

/** The complaints about a name; none when it is valid. */
export function validateName(kind: NameKind, name: string): string[] {
  const { maxLength, pattern, message } = RULES[kind];
  const complaints = Buffer.byteLength(name) > maxLength ? [`must be no more than ${maxLength} characters`] : [];
  if (pattern.test(name)) return complaints;
  const hasOnlyDots = kind === 'dns1123Label' && RULES.dns1123Subdomain.pattern.test(name);
  return [...complaints, hasOnlyDots ? 'must not contain dots' : message];
}

/** A label or annotation key: a name with an optional DNS prefix. */
export function validateQualifiedName(text: string): string[] {
  const parts = text.split('/');
  if (parts.length > 2) {
    const prefix = "with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')";
    return [`a qualified name ${RULES.namePart.message} ${prefix}`];
  }
  const [name = '', prefix] = parts.toReversed();
  const ofPrefix = prefix ? validateName('dns1123Subdomain', prefix) : prefix === '' ? ['must be non-empty'] : [];
  const ofName = [...(name ? [] : ['must be non-empty']), ...validateName('namePart', name)];
  return [...ofPrefix.map((text) => `prefix part ${text}`), ...ofName.map((text) => `name part ${text}`)];
}

/** The order in which the server lists objects. It is the same on every machine. */
export const compareNames = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
