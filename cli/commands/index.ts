import type { Command } from 'commander';

export interface CommandEntry {
  readonly name: string;
  readonly summary: string;
  load(): Promise<{ define(command: Command): void }>;
}

/** In the order of `--help`. */
export const COMMANDS: readonly CommandEntry[] = [
  {
    name: 'analyze',
    summary: 'judge audit logs under some scenarios, and report',
    load: () => import('./analyze.ts'),
  },
  {
    name: 'replay',
    summary: "judge a database's history under a new scenario",
    load: () => import('./replay.ts'),
  },
  { name: 'report', summary: "print a database's report", load: () => import('./report.ts') },
  {
    name: 'verdicts',
    summary: "list a database's verdicts, one per request and scenario",
    load: () => import('./verdicts.ts'),
  },
  { name: 'explain', summary: 'follow one request through the admission chain', load: () => import('./explain.ts') },
  { name: 'compare', summary: 'list where two scenarios disagree', load: () => import('./compare.ts') },
  { name: 'history', summary: 'say what ran in violation, and who weakened what', load: () => import('./history.ts') },
  {
    name: 'quota',
    summary: 'size a ResourceQuota for each namespace from its peaks',
    load: () => import('./quota.ts'),
  },
  {
    name: 'plan',
    summary: 'the Pod Security labels that are safe to apply, and what to do next',
    load: () => import('./plan.ts'),
  },
  {
    name: 'fix',
    summary: 'a verified patch for each workload that fails Pod Security',
    load: () => import('./fix.ts'),
  },
  {
    name: 'snapshot',
    summary: 'dump the state of a cluster through kubectl, for --state',
    load: () => import('./snapshot.ts'),
  },
  { name: 'doctor', summary: 'say what a log or an audit policy lacks', load: () => import('./doctor.ts') },
  {
    name: 'serve',
    summary: 'keep judging what Kafka or an API server sends, and answer over HTTP',
    load: () => import('./serve.ts'),
  },
  { name: 'publish', summary: 'send audit logs to a Kafka topic', load: () => import('./publish.ts') },
  { name: 'backup', summary: 'copy a database, also while it is being written', load: () => import('./backup.ts') },
];
