import { createRequire } from 'node:module';
import type { Schedule } from '../../processors/findings/namespace-summary.ts';
import type { Place } from '../survey.ts';
import type { ClusterCoverage } from '../types.ts';
import type { RareJob } from './types.ts';

/** Enough to meet the weekend in a schedule for working days. */
const RUNS_COMPARED = 8;

/** The CronJobs whose period is longer than the log. Their templates are judged, but what a run does is unseen. */
export function rareJobsOf(places: readonly Place[], clusters: readonly ClusterCoverage[]): RareJob[] {
  const periods = new Map<string, number>();
  return places.flatMap(({ cluster, name: namespace, real }) => {
    const { from, to } = clusters.find(({ name }) => name === cluster) ?? {};
    if (!from || !to || real.deleted) return [];
    return (real.schedules ?? []).flatMap((job) => {
      const key = `${from} ${job.timeZone} ${job.schedule}`;
      const periodSeconds = periods.get(key) ?? periodOf(job, from);
      periods.set(key, periodSeconds);
      if (periodSeconds * 1000 <= Date.parse(to) - Date.parse(from)) return [];
      return [{ cluster, namespace, workload: `CronJob/${job.name}`, schedule: job.schedule, periodSeconds }];
    });
  });
}

const SECONDS_IN = { h: 3600, m: 60, s: 1 };

/** The longest wait between its runs. Zero for a schedule that cannot be read, or that never comes. */
export function periodOf({ schedule, timeZone }: Omit<Schedule, 'name'>, from: string): number {
  const plain = schedule.replace(/^(CRON_)?TZ=\S+\s+/, '').replace('@midnight', '@daily');
  if (plain.startsWith('@every ')) {
    const parts = [...plain.matchAll(/([\d.]+)([hms])(?!s)/g)];
    return parts.reduce((sum, [, count, unit]) => sum + Number(count) * SECONDS_IN[unit as 'h'], 0);
  }
  // Loaded only for a cluster that has CronJobs.
  const { CronExpressionParser }: typeof import('cron-parser') = createRequire(import.meta.url)('cron-parser');
  try {
    const runs = CronExpressionParser.parse(plain, { currentDate: from, tz: timeZone ?? 'UTC' }).take(RUNS_COMPARED);
    return Math.max(0, ...runs.slice(1).map((run, n) => (run.getTime() - (runs[n]?.getTime() ?? 0)) / 1000));
  } catch {
    return 0;
  }
}
