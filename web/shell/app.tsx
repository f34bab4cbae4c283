import { useErrorBoundary, useLayoutEffect, useRef } from 'preact/hooks';
import { embedded } from '../data/file.ts';
import { route } from '../data/route.ts';
import { isTurnedAway } from '../data/token.ts';
import { PAGES } from '../pages/index.ts';
import { NotFound } from '../pages/not-found.tsx';
import { Notice } from '../ui/notice.tsx';
import { Time } from '../ui/time.tsx';
import { SignIn } from './sign-in.tsx';
import { TopBar } from './top-bar.tsx';

export function App() {
  const { page, params } = route.use();
  const Page = isTurnedAway.use() ? SignIn : (PAGES.find(({ path }) => path === page)?.Page ?? NotFound);
  const [fault, recover] = useErrorBoundary();
  const main = useRef<HTMLElement>(null);
  const isFilter = page === 'timeline' || page === 'requests';
  const subject = JSON.stringify([page, !isFilter && params.namespace, params.workload, params.id]);
  const shown = useRef(subject);
  useLayoutEffect(() => {
    if (shown.current === subject) return;
    shown.current = subject;
    recover();
    // As after a real page load, the keyboard and the screen reader go on from the top of what is new.
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [subject]);

  return (
    <>
      <button type="button" class="skip" onClick={() => main.current?.focus()}>
        Skip to content
      </button>
      <TopBar />
      <main ref={main} tabIndex={-1}>
        {fault ? (
          <Notice tone="bad" title={`This page could not be drawn: ${fault}`} isAlert />
        ) : (
          <Page key={subject} />
        )}
      </main>
      <footer>
        {embedded && (
          <>
            Made by kube-whatif at <Time at={embedded.madeAt} />.{' '}
          </>
        )}
        All times are UTC.
      </footer>
    </>
  );
}
