import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { oneLine } from '../../reports/text/printable.ts';

interface Props {
  title: string;
  /** The pages above this one: their names and links. */
  trail?: readonly (readonly [string, string])[];
  children?: ComponentChildren;
}

/** The top of a page, with its filters as children. */
export function Heading({ title, trail, children }: Props) {
  useEffect(() => {
    document.title = `${oneLine(title)} · kube-whatif`;
  }, [title]);
  return (
    <div class="heading">
      <div>
        {trail && (
          <nav class="trail" aria-label="Breadcrumb">
            {trail.map(([name, link]) => (
              <a key={link} href={link}>
                {oneLine(name)}
              </a>
            ))}
          </nav>
        )}
        <h1>{oneLine(title)}</h1>
      </div>
      <div class="tools">{children}</div>
    </div>
  );
}
