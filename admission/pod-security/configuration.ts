import { Field } from '../field.ts';
import { isVersion, LEVELS, MODES, type Mode, type Policy, type Standard } from './policy.ts';

export interface Configuration {
  readonly defaults: Policy;
  readonly usernames: ReadonlySet<string>;
  readonly namespaces: ReadonlySet<string>;
  readonly runtimeClasses: ReadonlySet<string>;
}

/**
 * Reads a PodSecurityConfiguration. Without one, everything is privileged and nothing is exempt.
 * @throws {InputError} naming the field.
 */
export function parseConfiguration(document: unknown): Configuration {
  const root = new Field(document).only('apiVersion', 'kind', 'defaults', 'exemptions');
  root.get('kind').optional()?.oneOf('PodSecurityConfiguration');
  const defaults = root.get('defaults').only(...MODES.flatMap((mode) => [mode, `${mode}-version`]));
  const exemptions = root.get('exemptions').only('usernames', 'namespaces', 'runtimeClasses');

  const standard = (mode: Mode): Standard => {
    const [level, pin] = [defaults.get(mode), defaults.get(`${mode}-version`)];
    const version = String(pin.value || 'latest');
    if (!isVersion(version)) pin.fail('must be "latest" or "v1.x"');
    return { level: level.value ? level.oneOf(...LEVELS) : 'privileged', version };
  };
  const names = (list: string) =>
    new Set(
      exemptions
        .get(list)
        .items()
        .map((item) => item.string() || item.fail('must not be empty')),
    );
  return {
    defaults: { enforce: standard('enforce'), audit: standard('audit'), warn: standard('warn'), errors: [] },
    usernames: names('usernames'),
    namespaces: names('namespaces'),
    runtimeClasses: names('runtimeClasses'),
  };
}
