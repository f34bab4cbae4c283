import { checkOneCluster } from '../one-cluster.ts';
import type { Terminal } from '../text/paragraph.ts';
import { oneLine } from '../text/printable.ts';
import { comment } from '../text/shell.ts';
import { table } from '../text/table.ts';
import { listed, plural, shortTime, shortUser } from '../text/words.ts';
import type { QuotaSizing, SizedEntry, SizedNamespace } from './types.ts';

export function sizingText({ headroom, namespaces }: QuotaSizing, { width, style }: Terminal): string {
  if (namespaces.length === 0) return 'No namespace has a pod, a claim or a service to size a quota for.\n';
  const hasClusters = namespaces.some(({ cluster }) => cluster !== namespaces[0]?.cluster);
  const sections = namespaces.map((namespace) => {
    const { cluster, name, entries, verification } = namespace;
    const paint = verification?.refused
      ? style.red
      : verification?.unknown === 0 && namespace.isComplete
        ? style.green
        : style.yellow;
    const rows = [['RESOURCE', 'PEAK', 'QUOTA', 'WHEN (UTC)', 'CAUSED BY'], ...entries.map(rowOf)];
    return [
      `${style.bold(oneLine(hasClusters ? `${cluster}/${name}` : name))}  ${paint(standingOf(namespace))}`,
      ...table(rows, { width }),
      ...notesOn(namespace).map((note) => style.dim(`  ${oneLine(note)}`)),
    ].join('\n');
  });
  return `Peak demand, and quotas with ${headroom}% headroom\n\n${sections.join('\n\n')}\n\nNext: add -o yaml for the manifests.\n`;
}

function rowOf({ name, peak, limit = '-', time, workload, rollout, author }: SizedEntry): string[] {
  const cause = `${rollout ?? workload}${author ? `, by ${shortUser(author)}` : ''}`;
  return [name, peak, limit, time ? shortTime(time) : '-', time ? cause : 'what the dump holds'];
}

function standingOf({ verification, isComplete }: SizedNamespace): string {
  if (verification?.refused) return `would still refuse ${plural(verification.refused, 'request')}`;
  if (!isComplete || verification?.unknown) return 'may be too small: some usage is not in the log; add --state';
  return verification ? 'verified by replay: refuses nothing' : 'not verified';
}

function notesOn({ entries, replaces }: SizedNamespace): string[] {
  const left = entries.filter(({ unsetBy }) => unsetBy);
  const workloads = [...new Set(left.flatMap(({ unsetBy = [] }) => unsetBy))];
  return [
    left.length > 0 &&
      `No quota on ${listed(left.map(({ name }) => name))}: it would refuse ${listed(workloads, 1)} for not setting it.`,
    replaces.length > 0 && `Delete the present quota (${listed(replaces)}), or it goes on refusing what it did.`,
  ].filter((note) => note !== false);
}

export function sizingAsYaml({ namespaces }: QuotaSizing): string {
  checkOneCluster(namespaces.map(({ cluster }) => cluster));
  const comments = (namespace: SizedNamespace) =>
    [standingOf(namespace), ...notesOn(namespace)].map((note) => `${comment(note)}\n`);
  return namespaces.map((namespace) => `---\n${comments(namespace).join('')}${namespace.manifest}`).join('');
}
