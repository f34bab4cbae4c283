import { useEffect, useRef } from 'preact/hooks';

interface Props {
  label: string;
  text: string;
  /** Is marked, and gets the caret. */
  faultyLine?: number;
  onInput(text: string): void;
}

const FEWEST_ROWS = 15;

/** A text area with line numbers. It grows with its text, so the numbers never scroll apart from it. */
export function YamlField({ label, text, faultyLine, onInput }: Props) {
  const area = useRef<HTMLTextAreaElement>(null);
  const lines = text.split('\n');
  useEffect(() => {
    if (!faultyLine) return;
    const end = lines.slice(0, faultyLine).join('\n').length;
    area.current?.setSelectionRange(end, end);
    area.current?.focus();
  }, [faultyLine]);
  return (
    <div class="editor">
      <div class="gutter" aria-hidden="true">
        {lines.map((_, n) => (
          <div key={n} class={n + 1 === faultyLine ? 'bad' : undefined}>
            {n + 1}
          </div>
        ))}
      </div>
      <textarea
        ref={area}
        aria-label={label}
        aria-invalid={faultyLine !== undefined}
        rows={Math.max(FEWEST_ROWS, lines.length + 1)}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
    </div>
  );
}
