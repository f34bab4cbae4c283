import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../kube/input-error.ts';
import { MINUTE, parseTime } from '../kube/time.ts';
import type { Micros } from '../kube/types.ts';
import type { Filter } from '../store/queries.ts';

/** For an option that may be given several times. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** For one that also takes a comma-separated list. */
export const collectList = (value: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...value.split(',').filter(Boolean),
];

/** An unset shell variable would choose no namespace at all, which reads as all clear. */
function namespaces(value: string, earlier?: string[]): string[] {
  if (collectList(value).length === 0) throw new InvalidArgumentError('Give the name of a namespace.');
  return collectList(value, earlier);
}

export function wholeNumber(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('It must be a whole number above zero.');
  return Number(value);
}

const MINUTES_IN = { m: 1, h: 60, d: 24 * 60, w: 7 * 24 * 60 };

/** A date, a time in UTC unless it has an offset, or an age such as `7d`. */
export function timeArgument(value: string): Micros {
  const [, amount, unit] = /^(\d{1,6})([mhdw])$/.exec(value) ?? [];
  if (unit) return Date.now() * 1000 - Number(amount) * MINUTES_IN[unit as keyof typeof MINUTES_IN] * MINUTE;
  const [, day, clock = '00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)(Z|[+-]\d\d:\d\d)?)?$/.exec(value) ?? [];
  const time = parseTime(`${day}T${clock}${zone}`);
  // Date takes 30 February for a day in March.
  if (Number.isNaN(time) || new Date(`${day}`).toISOString().slice(0, 10) !== day)
    throw new InvalidArgumentError('Give a time such as 2026-03-02, 2026-03-02T10:00:00Z or 7d.');
  return time;
}

export interface FilterOptions {
  readonly namespace?: string[];
  readonly cluster?: string;
  readonly since?: Micros;
  readonly until?: Micros;
}

export function addPlaceOptions(command: Command): Command {
  return command
    .option('-n, --namespace <name>', 'only these namespaces; repeatable', namespaces)
    .option('--cluster <name>', 'only this cluster');
}

/** The options that narrow an answer, and never the state that it is computed from. */
export function addFilterOptions(command: Command): Command {
  return addPlaceOptions(command)
    .option('--since <time>', 'only requests from this time on: 2026-03-02, 2026-03-02T10:00:00Z or 7d', timeArgument)
    .option('--until <time>', 'only requests before this time', timeArgument);
}

export function filterOf({ namespace, cluster, since, until }: FilterOptions, scenarios?: readonly string[]): Filter {
  if (since !== undefined && until !== undefined && since >= until)
    throw new InputError('--since must be before --until');
  return { scenarios, cluster, namespaces: namespace, since, until };
}

/** The first format is the default. */
export const outputOption = (formats: readonly string[]): Option =>
  new Option('-o, --output <format>', 'the format').choices(formats).default(formats[0]);

export const databaseOption = (): Option => new Option('--db <file>', 'the database').makeOptionMandatory();
