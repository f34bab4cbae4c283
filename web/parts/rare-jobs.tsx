import type { RareJob } from '../../reports/plan/types.ts';
import { duration, plural } from '../../reports/text/words.ts';
import { Badge } from '../ui/badge.tsx';
import { Fold } from '../ui/fold.tsx';
import { PagedTable } from '../ui/paged-table.tsx';
import { NamespaceLink, WorkloadLink } from './links.tsx';

export function RareJobs({ jobs }: { jobs: readonly RareJob[] }) {
  if (jobs.length === 0) return null;
  return (
    <Fold
      title={
        <>
          <Badge tone="warn">Short log</Badge> It may have missed runs of {plural(jobs.length, 'CronJob')}
        </>
      }
    >
      <p class="muted">Their templates are judged, but what a run itself creates is unseen.</p>
      <PagedTable
        param="jobs-page"
        rows={jobs}
        columns={[
          { title: 'Workload', cell: (job) => <WorkloadLink of={job} /> },
          { title: 'Namespace', cell: (job) => <NamespaceLink of={job} /> },
          { title: 'Runs every', isNumber: true, cell: (job) => duration(job.periodSeconds) },
        ]}
      />
    </Fold>
  );
}
