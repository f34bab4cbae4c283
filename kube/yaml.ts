import { createRequire } from 'node:module';
import { InputError } from './input-error.ts';

const MAX_NESTING = 200;
/** Aliases share memory, so a few lines can stand for more values than any real file holds. */
const MAX_VALUES_FROM_ALIASES = 1_000_000;

const require = createRequire(import.meta.url);
/** Loaded on first use: most threads read no YAML. */
const library = (): typeof import('js-yaml') => require('js-yaml');

/** With integers as kubectl reads them: `0644` and `0o644` are octal, and `12:30` is text. */
function kubectlSchema() {
  const { CORE_SCHEMA, NOT_RESOLVED, boolYaml11Tag, defineScalarTag, intYaml11Tag, mergeTag } = library();
  const int = defineScalarTag(intYaml11Tag.tagName, {
    implicit: true,
    implicitFirstChars: intYaml11Tag.implicitFirstChars,
    identify: intYaml11Tag.identify,
    resolve: (source, isExplicit, tagName) =>
      source.includes(':')
        ? NOT_RESOLVED
        : intYaml11Tag.resolve(source.replace(/^([-+]?)0o/, '$10'), isExplicit, tagName),
  });
  return CORE_SCHEMA.withTags(boolYaml11Tag, int, mergeTag);
}

/** Reads every document of a YAML or JSON text, as kubectl would. */
export function parseDocuments(text: string, file: string): unknown[] {
  const yaml = library();
  try {
    const documents = yaml.loadAll(text, { schema: kubectlSchema(), json: true, maxDepth: MAX_NESTING });
    if (text.includes('*')) checkSize(documents, text, file);
    return documents;
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error;
    throw new InputError(`${file}${error.mark ? `:${error.mark.line + 1}` : ''}: not valid YAML: ${error.reason}`);
  }
}

/** Refuses parsed documents that nest too deep, or whose aliases stand for too much. */
export function checkSize(root: unknown, text: string, file: string): void {
  let values = 0;
  const visit = (value: unknown, depth: number): void => {
    if (depth > MAX_NESTING) throw new InputError(`${file}: it nests more than ${MAX_NESTING} levels deep`);
    if (++values > text.length + MAX_VALUES_FROM_ALIASES) {
      throw new InputError(`${file}: its YAML aliases expand past ${MAX_VALUES_FROM_ALIASES} values`);
    }
    if (typeof value === 'object' && value) for (const child of Object.values(value)) visit(child, depth + 1);
  };
  visit(root, 0);
}

/** The line on which a document's value lies, or its nearest ancestor. For errors only: it parses the text again. */
export function lineOf(text: string, document: number, path: readonly (string | number)[]): number {
  const yaml = library();
  const events = yaml.parseEvents(text, {});
  const { DOCUMENT, MAPPING, SEQUENCE, SCALAR, POP } = yaml.EVENT_ID;
  const after = (start: number): number => {
    let at = start;
    let depth = 0;
    do {
      const type = events[at++]?.type;
      if (type === POP) depth--;
      else if (type === DOCUMENT || type === MAPPING || type === SEQUENCE) depth++;
    } while (depth > 0 && at < events.length);
    return at;
  };
  const children = (parent: number): number[] => {
    const found: number[] = [];
    for (let at = parent + 1; at < events.length && events[at]?.type !== POP; at = after(at)) found.push(at);
    return found;
  };
  const keyAt = (at: number): string => {
    const event = events[at];
    return event?.type === SCALAR ? yaml.getScalarValue(text, event) : '';
  };

  let node = events.flatMap((event, at) => (event.type === DOCUMENT ? [at + 1] : []))[document] ?? 0;
  let shown = node;
  // A key may hold dots itself, as `requests.cpu` does, so the path is matched as text.
  for (let rest = path.map((step) => `${step}.`).join(''); rest; ) {
    const type = events[node]?.type;
    const inside = type === MAPPING || type === SEQUENCE ? children(node) : [];
    const names = inside.map((at, n) => (type === SEQUENCE ? `${n}.` : n % 2 === 0 ? `${keyAt(at)}.` : undefined));
    const n = names.findLastIndex((name) => name !== undefined && rest.startsWith(name));
    if (n < 0) break;
    shown = inside[n] as number;
    node = type === SEQUENCE ? shown : after(shown);
    rest = rest.slice(names[n]?.length);
  }
  const event = events[shown];
  const offset = event?.type === SCALAR ? event.valueStart : event && 'start' in event ? event.start : 0;
  return text.slice(0, offset).split('\n').length;
}

export function toYaml(value: unknown): string {
  return library().dump(value, { lineWidth: -1, noRefs: true, seqNoIndent: true });
}
