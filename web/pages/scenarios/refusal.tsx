import type { ServiceError } from '../../data/service.ts';
import { TokenForm } from '../../parts/token-form.tsx';
import { Code } from '../../ui/code.tsx';
import { Notice } from '../../ui/notice.tsx';

/** An error in a scenario starts with `NAME:LINE:`. */
export function faultOf(error: Error | undefined): { line?: number; text: string } {
  const [, line, text = error?.message ?? ''] = /^\S+?:(\d+):(?:\d+:)? (.*)/s.exec(error?.message ?? '') ?? [];
  return { line: line ? Number(line) : undefined, text };
}

/** Why the service did not take a change, and where it is the token, a way to give another. */
export function Refusal({ error, onSignIn }: { error: ServiceError; onSignIn?(): void }) {
  const { line, text } = faultOf(error);
  if ([401, 403].includes(error.status) && text.includes('admin token')) {
    return (
      <Notice tone="warn" title="Changing scenarios needs the admin token" isAlert>
        <TokenForm label="Admin token" onDone={onSignIn} />
      </Notice>
    );
  }
  return (
    <Notice tone="bad" title={line ? `Line ${line}` : 'That did not work'} isAlert>
      <Code text={text} />
    </Notice>
  );
}
