import { remembering } from '../../kube/remember.ts';

/** From the laxest to the strictest. */
export const LEVELS = ['privileged', 'baseline', 'restricted'] as const;
export type Level = (typeof LEVELS)[number];

export const MODES = ['enforce', 'audit', 'warn'] as const;
export type Mode = (typeof MODES)[number];

/** The prefix of the namespace labels and of the audit annotations. */
export const PREFIX = 'pod-security.kubernetes.io/';

const labelsOf = (mode: Mode) => ({ level: PREFIX + mode, version: `${PREFIX}${mode}-version` });
const LABELS = { enforce: labelsOf('enforce'), audit: labelsOf('audit'), warn: labelsOf('warn') };

export interface Standard {
  readonly level: Level;
  /** `latest` or `v1.N`. */
  readonly version: string;
}

export interface Policy extends Readonly<Record<Mode, Standard>> {
  /** The server's complaint about each bad label. */
  readonly errors: readonly string[];
}

const PRIVILEGED: Standard = { level: 'privileged', version: 'latest' };
export const OPEN_POLICY: Policy = { enforce: PRIVILEGED, audit: PRIVILEGED, warn: PRIVILEGED, errors: [] };

export const isLevel = (text: string): text is Level => LEVELS.some((level) => level === text);
export const isVersion = (text: string) => /^(latest|v1\.(0|[1-9]\d*))$/.test(text);
export const formatStandard = ({ level, version }: Standard) => `${level}:${version}`;

/** Reads `restricted:v1.30`. */
export const parseStandard = remembering(100, (text: string | undefined): Standard | undefined => {
  const [level = '', version = ''] = text?.split(':') ?? [];
  return isLevel(level) && isVersion(version) ? { level, version } : undefined;
});

/** The version whose checks run: a server knows none newer than itself. */
export function minorOf({ version }: Standard, serverMinor: number): number {
  return version === 'latest' ? serverMinor : Math.min(Number(version.slice('v1.'.length)), serverMinor);
}

/** The policy that a namespace's labels give. A bad level fails closed for `enforce` and open for the others. */
export function parsePolicy(labels: Readonly<Record<string, string>> | undefined, defaults = OPEN_POLICY): Policy {
  const errors: string[] = [];
  const complain = <T>(name: string, problem: string, fallback: T): T => {
    const value = JSON.stringify(labels?.[PREFIX + name]);
    errors.push(`metadata.labels[${PREFIX}${name}]: Invalid value: ${value}: ${problem}`);
    return fallback;
  };
  const read = (mode: Mode, onError: Level): Standard => {
    const level = labels?.[LABELS[mode].level] ?? defaults[mode].level;
    const version = labels?.[LABELS[mode].version] ?? defaults[mode].version;
    return {
      level: isLevel(level) ? level : complain(mode, `must be one of ${LEVELS.join(', ')}`, onError),
      version: isVersion(version) ? version : complain(`${mode}-version`, 'must be "latest" or "v1.x"', 'latest'),
    };
  };
  const enforce = read('enforce', 'restricted');
  const audit = read('audit', 'privileged');
  let warn = read('warn', 'privileged');

  // Whoever enforces a level by label is warned about templates that will fail it.
  const isStricter = LEVELS.indexOf(enforce.level) > LEVELS.indexOf(warn.level);
  if (isStricter && labels?.[LABELS.enforce.level] === enforce.level && labels[LABELS.warn.level] === undefined) {
    warn = labels[LABELS.warn.version] === undefined ? enforce : { ...warn, level: enforce.level };
  }
  return { enforce, audit, warn, errors };
}

/** Whether the server lets every pod through without a look. */
export function isOpen(policy: Policy): boolean {
  const { errors, enforce, audit, warn } = policy;
  return (
    enforce.level === 'privileged' && audit.level === 'privileged' && warn.level === 'privileged' && errors.length === 0
  );
}
