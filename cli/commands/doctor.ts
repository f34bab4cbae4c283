import { statSync } from 'node:fs';
import type { Command } from 'commander';
import { MIB } from '../../ingest/limits.ts';
import { InputError } from '../../kube/input-error.ts';
import { type Manifest, parseManifests, readText } from '../../kube/manifests.ts';
import { Pool } from '../../processors/pool.ts';
import { AuditPolicy } from '../../reports/doctor/audit-policy.ts';
import { diagnoseLog } from '../../reports/doctor/log.ts';
import { diagnosePolicy } from '../../reports/doctor/policy.ts';
import { diagnosisText } from '../../reports/doctor/text.ts';
import type { Diagnosis } from '../../reports/doctor/types.ts';
import { render as asJson } from '../../reports/formats/json.ts';
import { Store } from '../../store/store.ts';
import { outputOption } from '../options.ts';
import { Progress } from '../progress.ts';
import { readLogs } from '../read-logs.ts';
import { DEFAULT_CLUSTER } from '../replay-options.ts';

export function define(command: Command): void {
  command
    .description('Say which questions a log can answer, what it lacks, and the audit-policy rule that would add it.')
    .argument('<paths...>', 'audit logs (files, folders, or - for standard input), or one audit policy')
    .addOption(outputOption(['text', 'json']))
    .action(doctor);
}

async function doctor(paths: string[], { output }: { output: string }): Promise<void> {
  const [policy] = paths.flatMap((path) => policyIn(path) ?? []);
  if (policy && paths.length > 1) throw new InputError(`${policy.file} is an audit policy: give it alone`);
  const diagnosis = policy ? diagnosePolicy(new AuditPolicy(policy)) : await examineLogs(paths);
  process.stdout.write(output === 'json' ? asJson(diagnosis) : diagnosisText(diagnosis));
}

function policyIn(path: string): Manifest | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MIB || path.endsWith('.gz')) return undefined;
  const text = readText(path);
  // A log can hold a policy, in a ConfigMap for one.
  if (!/\bkind["']?: *["']?Policy\b/.test(text) || /auditID|protoPayload|AuditId|userInfo/.test(text)) return undefined;
  return parseManifests(text, path).find(
    ({ object }) => object.kind === 'Policy' && object.apiVersion?.startsWith('audit.k8s.io/'),
  );
}

async function examineLogs(paths: string[]): Promise<Diagnosis> {
  const pool = new Pool();
  const store = new Store({ mode: 'scratch' });
  try {
    const options = { cluster: DEFAULT_CLUSTER, keep: 'lines-without-noise-bodies' } as const;
    await readLogs({ pool, store, progress: new Progress() }, paths, options);
    return diagnoseLog(store);
  } finally {
    store.close();
    await pool.close();
  }
}
