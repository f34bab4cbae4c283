import type { RareJob } from '../../reports/plan/types.ts';
import { duration, listed, plural } from '../../reports/text/words.ts';
import { Notice } from '../ui/notice.tsx';
import { Text } from '../ui/text.tsx';

export function RareJobs({ jobs }: { jobs: readonly RareJob[] }) {
  if (jobs.length === 0) return null;
  const names = jobs.map(
    (job) => `${job.namespace}/${job.workload.split('/')[1]} (every ${duration(job.periodSeconds)})`,
  );
  return (
    <Notice tone="warn" title={`The log is shorter than the period of ${plural(jobs.length, 'CronJob')}`}>
      <p>
        <Text>{listed(names, 3)}</Text>. Templates are judged, but what a run itself creates is unseen.
      </p>
    </Notice>
  );
}
