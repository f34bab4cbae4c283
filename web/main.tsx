import { render } from 'preact';
import { takeTokenFromUrl } from './data/token.ts';
import { App } from './shell/app.tsx';

takeTokenFromUrl();
addEventListener('hashchange', takeTokenFromUrl);
render(<App />, document.body.appendChild(document.createElement('div')));
