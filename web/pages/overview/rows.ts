import type { NamespaceRow, Outlook } from '../../../reports/overview.ts';
import { STATES } from '../../parts/badges.tsx';

/** A namespace under one scenario. */
export interface Row extends NamespaceRow, Outlook {
  readonly namespace: string;
  /** All that a search looks through. */
  readonly text: string;
}

const ORDER = Object.keys(STATES);

/** The gravest state first, and by name within one. */
export function rowsOf(namespaces: readonly NamespaceRow[], scenario: string): Row[] {
  const rows = namespaces.flatMap((it) => {
    const outlook = it.scenarios[scenario];
    if (!outlook) return [];
    const labels = Object.entries(it.labels ?? {}).map((label) => label.join('='));
    const text = [it.name, labels, outlook.workloads, outlook.contacts].join(' ');
    return { ...it, ...outlook, namespace: it.name, text };
  });
  return rows.sort((a, b) => ORDER.indexOf(a.state) - ORDER.indexOf(b.state));
}
