import { printable } from '../../reports/text/printable.ts';
import { plural } from '../../reports/text/words.ts';
import { CopyButton } from './copy-button.tsx';

interface Props {
  text: string;
  /** What it is: `the patch command`. With it comes a button to copy all of the text. */
  what?: string;
  mostLines?: number;
}

export function Code({ text, what, mostLines = Number.POSITIVE_INFINITY }: Props) {
  const lines = text.trimEnd().split('\n');
  const rest = lines.length - mostLines;
  return (
    <div class="code">
      <pre>
        {printable(lines.slice(0, mostLines).join('\n'))}
        {rest > 0 && <span class="muted">{`\n… and ${plural(rest, 'more line')}`}</span>}
      </pre>
      {what && <CopyButton text={text} what={what} />}
    </div>
  );
}
