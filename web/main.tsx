import { render } from 'preact';
import { embedded } from './data/file.ts';
import { setParams } from './data/route.ts';
import { takeTokenFromUrl } from './data/token.ts';
import { App } from './shell/app.tsx';

takeTokenFromUrl();
addEventListener('hashchange', takeTokenFromUrl);
if (!location.hash && embedded?.report.grouping) setParams({ by: embedded.report.grouping.label });
render(<App />, document.body.appendChild(document.createElement('div')));
