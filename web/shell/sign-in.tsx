import { token } from '../data/token.ts';
import { TokenForm } from '../parts/token-form.tsx';
import { Heading } from '../ui/heading.tsx';
import { Notice } from '../ui/notice.tsx';

export function SignIn() {
  return (
    <div class="card sign-in">
      <Heading title="Sign in" />
      <p class="muted">
        The <code>read</code> token shows everything. The <code>admin</code> token also runs scenarios. Both are in the
        folder that <code>serve --tokens</code> names.
      </p>
      {token.use() && <Notice tone="bad" title="The service did not accept that token" isAlert />}
      <TokenForm label="Token" />
    </div>
  );
}
