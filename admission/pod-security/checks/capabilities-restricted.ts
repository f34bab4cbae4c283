import { type Check, exceptOnWindows, type Inspect } from '../check.ts';
import { named, quoted } from '../wording.ts';
import { addedBeyond, capabilitiesBaseline, DEFAULT_CAPABILITIES } from './capabilities-baseline.ts';

const ALLOWED = new Set(['NET_BIND_SERVICE']);

const inspect: Inspect = ({ containers }) => {
  const added = addedBeyond(ALLOWED, containers);
  const keepers = containers.filter(({ securityContext }) => !securityContext?.capabilities?.drop?.includes('ALL'));
  if (keepers.length === 0) return added;
  const kept = `${named('container', keepers)} must set securityContext.capabilities.drop=["ALL"]`;
  return added ? `${kept}; ${added}` : kept;
};

/** Every container drops all capabilities, and may take back only the one for low ports. */
export const capabilitiesRestricted: Check = {
  id: 'capabilities_restricted',
  level: 'restricted',
  reason: 'unrestricted capabilities',
  revisions: [
    { since: 22, inspect },
    { since: 25, inspect: exceptOnWindows(inspect) },
  ],
  overrides: capabilitiesBaseline,
  narrow(detail) {
    const [, who, list, where] = /(?:^|; )(containers? [^;]* must not include) "(.*)" (in [\w.]+)$/s.exec(detail) ?? [];
    const added = list?.split('", "').filter((capability) => !DEFAULT_CAPABILITIES.has(capability)) ?? [];
    return { detail: added.length > 0 ? `${who} ${quoted(added)} ${where}` : undefined };
  },
};
