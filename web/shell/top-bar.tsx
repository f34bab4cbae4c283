import { embedded } from '../data/file.ts';
import { href, route } from '../data/route.ts';
import { signIn, token } from '../data/token.ts';
import { refresh } from '../data/use-answer.ts';
import icon from '../icon.svg';
import { PAGES } from '../pages/index.ts';
import { ThemeButton } from './theme-button.tsx';

export function TopBar() {
  const { page } = route.use();
  const tab = PAGES.find(({ path }) => path === page)?.under ?? page;
  const isSignedIn = token.use() !== undefined;
  return (
    <header class="top">
      <span class="brand">
        <img src={icon} alt="" width="24" height="24" />
        kube-whatif
      </span>
      <nav aria-label="Pages">
        {PAGES.map(
          ({ path, title }) =>
            title && (
              <a key={path} href={href(path)} aria-current={path === tab ? 'page' : undefined}>
                {title}
              </a>
            ),
        )}
      </nav>
      <div class="tools">
        {!embedded && (
          <button type="button" class="quiet" onClick={refresh}>
            Refresh
          </button>
        )}
        <ThemeButton />
        {isSignedIn && (
          <button type="button" class="quiet" onClick={() => signIn(undefined)}>
            Sign out
          </button>
        )}
      </div>
    </header>
  );
}
