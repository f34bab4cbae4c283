import { arithmetic } from './arithmetic.ts';
import { authorizer } from './authorizer.ts';
import { calendar } from './calendar.ts';
import { conversions } from './conversions.ts';
import { format } from './format.ts';
import { lists } from './lists.ts';
import { namedFormats } from './named-formats.ts';
import { network } from './network.ts';
import { operators } from './operators.ts';
import { optionals } from './optionals.ts';
import type { Library } from './overload.ts';
import { quantity } from './quantity.ts';
import { regex } from './regex.ts';
import { semver } from './semver.ts';
import { sets } from './sets.ts';
import { strings } from './strings.ts';
import { url } from './url.ts';

/** What every expression may call. Mutations also get `json-patch.ts`. */
export const LIBRARIES: readonly Library[] = [
  arithmetic,
  authorizer,
  calendar,
  conversions,
  format,
  lists,
  namedFormats,
  network,
  operators,
  optionals,
  quantity,
  regex,
  semver,
  sets,
  strings,
  url,
];
