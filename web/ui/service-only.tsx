import { Notice } from './notice.tsx';

export function ServiceOnly({ what }: { what: string }) {
  return (
    <Notice tone="info" title={`This file does not hold ${what}`}>
      <p>
        That needs the service. Keep the history with <code>kube-whatif analyze --db FILE</code>, then run{' '}
        <code>kube-whatif serve --db FILE</code>.
      </p>
    </Notice>
  );
}
