import type { FunctionComponent } from 'preact';
import { CoveragePage } from './coverage/page.tsx';
import { NamespacePage } from './namespace/page.tsx';
import { OverviewPage } from './overview/page.tsx';
import { QuotaPage } from './quota/page.tsx';
import { RequestPage } from './request/page.tsx';
import { RequestsPage } from './requests.tsx';
import { ScenariosPage } from './scenarios/page.tsx';
import { TimelinePage } from './timeline/page.tsx';
import { WorkloadPage } from './workload/page.tsx';

interface Entry {
  readonly path: string;
  readonly Page: FunctionComponent;
  /** Its name in the top bar, or else the path of the page there that it belongs under. */
  readonly title?: string;
  readonly under?: string;
}

export const PAGES: readonly Entry[] = [
  { path: '', title: 'Overview', Page: OverviewPage },
  { path: 'namespace', under: '', Page: NamespacePage },
  { path: 'workload', under: '', Page: WorkloadPage },
  { path: 'timeline', title: 'Timeline', Page: TimelinePage },
  { path: 'quota', title: 'Quota', Page: QuotaPage },
  { path: 'requests', title: 'Requests', Page: RequestsPage },
  { path: 'request', under: 'requests', Page: RequestPage },
  { path: 'scenarios', title: 'Scenarios', Page: ScenariosPage },
  { path: 'coverage', title: 'Coverage', Page: CoveragePage },
];
