// Seeded random expressions for the differential test. Most are well typed; many fail when they run.
import fc from 'fast-check';

/** What the expressions read as `object.spec`. A map that they iterate has one key, as Go's order is random. */
export const SPEC = {
  i: 3,
  zero: 0,
  negative: -7,
  big: 4_000_000_000_000,
  d: 2.5,
  yes: true,
  no: false,
  s: 'nginx:1.25',
  empty: '',
  wide: 'naïve ☃ 😀!',
  pattern: '(unclosed',
  nothing: null,
  ints: [3, 1, 2, 1],
  words: ['b', 'a', 'c'],
  none: [],
  mixed: [1, 'a', 2.5, null, true, [1], { a: 1 }],
  nested: [[1, 2], [], [3]],
  labels: { app: 'web' },
  namespace: 'shop',
  'a-b': 1,
  containers: [
    { name: 'app', image: 'registry.example/app:1', limits: { cpu: '500m', memory: '1Gi' }, privileged: false },
    { name: 'proxy', image: 'envoy', limits: { cpu: '2' } },
  ],
};

const quoted = (texts) => texts.split(' | ').map((text) => JSON.stringify(text));
const each = (names, form) => names.split(' ').map((name) => form.replace('@', name));
const ORDERS = '< <= > >= == !=';

/** For each kind, the forms that it can take. `<kind>` stands for an expression of that kind. */
const LEAVES = {
  int: '0 1 2 3 -1 7 10 255 9007199254740993 9223372036854775807 -9223372036854775808 0x1F 4294967296'.split(' '),
  small: '0 1 2 3 -1 5 20'.split(' '),
  uint: '0u 1u 2u 42u 18446744073709551615u 9223372036854775808u'.split(' '),
  double: '0.0 1.0 -1.5 2.5 0.125 1e6 123456.789 1e21 1e-7 1.7e308 9007199254740992.0 -0.0 .5'.split(' '),
  bool: [
    'true',
    'false',
    'has(object.spec.s)',
    'has(object.spec.missing)',
    'has(object.spec.nothing)',
    'request.dryRun',
  ],
  string: [
    ...quoted(
      ' | a | ab | nginx | a,b,,c | Hello World |   padded\t | naïve ☃ 😀! | 42 | -7 | 1.5 | true | 1e3 | : | , | q"uo\\te',
    ),
    ...[
      "r'\\d'",
      "'''a'b'''",
      "'\\x41\\101\\u00e9'",
      'request.operation',
      'request.namespace',
      'request.userInfo.username',
    ],
    ...['namespaceObject.metadata.name', 'variables.name', 'request.subResource'],
  ],
  bytes: ["b''", "b'abc'", "b'\\xc3\\xa9'", "b'é\\000'"],
  regex: quoted('^a | [a-z]+ | \\d+ | (?i)HELLO | [[:alpha:]]* | a*? | x* | ^$ | \\pL+ | . | (a|ab)(c|bcd)? | \\b\\w'),
  template: quoted('%s | %d | %f | %.2f | %.0f | %e | %.3e | %x | %X | %o | %b | 100%% %s | %s %s | %z | %'),
  zone: quoted('UTC | +05:30 | -02:00 | Asia/Kolkata | America/New_York | Nowhere/Land | 1:x'),
  durationText: quoted('1h30m | 1.5s | -2ms | 0 | 100ns | 2540400h | .5m | 1d |  | 5'),
  timeText: quoted(
    '2024-02-29T23:59:59Z | 2009-02-13T23:31:30.123456789+02:00 | 0001-01-01T00:00:00Z | 9999-12-31T23:59:59Z | 1969-12-31T23:59:59.5Z | 2023-02-29T00:00:00Z | 2024-01-01',
  ),
  quantityText: quoted(
    '1 | 500m | 1000m | 1.5 | 1Gi | 1.5Gi | 2k | 1.5k | 1e3 | -1 | 0 | 0.0 | 8Ei | 9999999999999999999 | 1n | 10E | 1Kb | abc |  | 1e-3',
  ),
  ipText: quoted(
    '10.0.0.1 | 127.0.0.1 | 0.0.0.0 | 224.0.0.5 | 169.254.1.1 | 255.255.255.255 | ::1 | :: | fe80::1 | ff02::1 | 2001:DB8::0:1 | 1:0:0:2:0:0:0:3 | 1:2:3:4:5:6:7:0 | ::ffff:1.2.3.4 | ::1.2.3.4 | fe80::1%eth0 | 1.2.3 | 01.2.3.4 | 1.2.3.256 | 1..2 | 1.2.3.4.5 | 1:::2 | 1::2::3 | 12345:: | 1:2 | ::1.2 | x | ',
  ),
  cidrText: quoted(
    '10.0.0.0/8 | 10.1.2.3/24 | 0.0.0.0/0 | ::/0 | 2001:db8::/32 | fe80::1/128 | 10.0.0.0/33 | 10.0.0.0 | 10.0.0.0/08 | ::ffff:1.2.3.4/120 | x/8',
  ),
  urlText: quoted(
    'https://example.com | HTTP://u:p@example.com:8080/a%20b/c d?x=1&x=2&y=a+b#top | /path?k | https://[::1]:80/ | https://[1.2.3.4]/ | mailto:a@b | //host/x | relative |  | https://a b/ | https://h:port/ | https://h/%zz | https://h/é?a=%zz&b=1;c | https://h#x | :x | https://[::1 | *',
  ),
  semverText: quoted(
    '1.2.3 | 1.10.0 | 1.2.3-alpha.1 | 1.2.3-alpha.beta | 1.2.3-2 | 1.2.3+build | v1.2 | 01.2.3 | 1 | 1.2.x | 1.2.3- | 1.2.3-01 | 1.2.3+ | 1..3 | v1-rc | ',
  ),
  nameText: quoted(
    `web | Web | web- | a.b | 1a |  | - | a_b | example.com/key | /key | a/b/c | UP.com/ | ${'x'.repeat(64)} | 123e4567-e89b-12d3-a456-426614174000 | aGk= | 2024-02-30 | 2024-02-28 | 2024-02-28T10:00:00Z | https://h/p`,
  ),
  format: each(
    'dns1123Label dns1123Subdomain dns1035Label qualifiedName dns1123LabelPrefix dns1123SubdomainPrefix dns1035LabelPrefix labelValue uri uuid byte date datetime',
    'format.@()',
  ),
  dyn: [
    ...each(
      'i zero negative big d yes no s empty wide nothing ints words none mixed nested labels missing namespace',
      'object.spec.@',
    ),
    ...each(
      '__namespace__ a__dash__b constructor labels.app labels.toString s.length ints.length nothing.x containers[0].limits.cpu containers[1].privileged containers[2]',
      'object.spec.@',
    ),
    ...["object.spec['a-b']", 'oldObject', 'variables.broken', 'variables.maybe'],
  ],
  field: ['i', 's', 'labels', 'app', 'missing', 'nothing'],
  ints: ['[1, 2, 3]', '[3, 1, 2, 1]', '[7]', 'variables.ints'],
  strings: ["['a', 'b']", "['nginx', '', 'a']", 'request.userInfo.groups'],
  map: ["{'a': 1}", "{'app': 2}"],
  optional: [
    'optional.none()',
    'object.spec.?i',
    'object.?spec.missing.deeper',
    'object.spec.ints[?9]',
    'object.spec.?nothing',
  ],
  duration: ['duration(<durationText>)', 'duration(dyn(<durationText>) + "")'],
  timestamp: ['timestamp(<timeText>)', 'timestamp(dyn(<timeText>) + "")'],
  quantity: ['quantity(<quantityText>)'],
  ip: ['ip(<ipText>)'],
  cidr: ['cidr(<cidrText>)'],
  url: ['url(<urlText>)'],
  semver: ['semver(<semverText>)', 'semver(<semverText>, true)'],
};

const BRANCHES = {
  int: [
    ...each('+ - * / %', '(<int> @ <int>)'),
    ...[
      '(-<int>)',
      'size(<string>)',
      '<ints>.size()',
      'size(<bytes>)',
      'size(<map>)',
      '<ints>[<small>]',
      '<map>[<string>]',
    ],
    ...each('<double> <uint> <string> <timestamp> <duration>', 'int(@)'),
    ...each('indexOf lastIndexOf', '<string>.@(<string>)'),
    ...each('indexOf lastIndexOf', '<string>.@(<string>, <small>)'),
    ...each('indexOf lastIndexOf', '<ints>.@(<small>)'),
    ...each('sum min max', '<ints>.@()'),
    ...each(
      'getFullYear getMonth getDate getDayOfMonth getDayOfWeek getDayOfYear getHours getMinutes getSeconds getMilliseconds',
      '<timestamp>.@()',
    ),
    ...each('getDate getDayOfYear getHours getMinutes', '<timestamp>.@(<zone>)'),
    ...each('getHours getMinutes getSeconds getMilliseconds', '<duration>.@()'),
    ...each('major minor patch', '<semver>.@()'),
    ...[
      '<semver>.compareTo(<semver>)',
      '<quantity>.compareTo(<quantity>)',
      '<quantity>.asInteger()',
      'sign(<quantity>)',
    ],
    ...[
      '<ip>.family()',
      '<cidr>.prefixLength()',
      '<optional>.orValue(<int>)',
      '<optional>.value()',
      '(<bool> ? <int> : <int>)',
    ],
  ],
  uint: [...each('+ - * / %', '(<uint> @ <uint>)'), ...each('<int> <double> <string>', 'uint(@)')],
  double: [
    ...each('+ - * /', '(<double> @ <double>)'),
    ...each('<int> <uint> <string>', 'double(@)'),
    ...['(-<double>)', '<quantity>.asApproximateFloat()', '[<double>, <double>].sum()', '[<double>, <double>].max()'],
  ],
  bool: [
    ...each('&& || && ||', '(<bool> @ <bool>)'),
    ...['int', 'string', 'double', 'dyn'].flatMap((kind) => each(ORDERS, `(<${kind}> @ <${kind}>)`)),
    ...['uint', 'bytes', 'timestamp', 'duration', 'bool'].flatMap((kind) => each('< ==', `(<${kind}> @ <${kind}>)`)),
    ...['ints', 'map', 'optional', 'quantity', 'ip', 'cidr', 'url', 'semver'].map((kind) => `(<${kind}> == <${kind}>)`),
    ...[
      '(<int> < <double>)',
      '(<uint> >= <int>)',
      '(dyn(<int>) == <double>)',
      '(<dyn> == null)',
      '(type(<dyn>) == type(<dyn>))',
    ],
    ...[
      '(!<bool>)',
      '(<int> in <ints>)',
      '(<string> in <strings>)',
      '(<string> in <map>)',
      '(<dyn> in <dyn>)',
      '(<dyn> in [])',
    ],
    ...[
      'has(<dyn>.<field>)',
      'has(object.spec.?<field>.<field>)',
      'bool(<string>)',
      '<optional>.hasValue()',
      '<ints>.isSorted()',
    ],
    ...each('startsWith endsWith contains', '<string>.@(<string>)'),
    ...['<string>.matches(<regex>)', 'matches(<string>, <regex>)', '<string>.matches(object.spec.pattern)'],
    ...each('all exists exists_one', '<ints>.@(x, 6 / (x - <small>) > <small>)'),
    ...each('all exists existsOne', '<ints>.@(k, v, k < v || <bool>)'),
    ...each('all exists', '<map>.@(k, v, k == <string> && v == 1)'),
    ...each('all exists exists_one', 'object.spec.containers.@(c, c.privileged == <bool>)'),
    ...each('contains equivalent intersects', 'sets.@(<ints>, <ints>)'),
    ...[
      'isQuantity(<quantityText>)',
      '<quantity>.isInteger()',
      '<quantity>.isLessThan(<quantity>)',
      '<semver>.isGreaterThan(<semver>)',
    ],
    ...[
      'isIP(<ipText>)',
      'ip.isCanonical(<ipText>)',
      'isCIDR(<cidrText>)',
      'isURL(<urlText>)',
      'isSemver(<semverText>, <bool>)',
    ],
    ...each('isUnspecified isLoopback isLinkLocalMulticast isLinkLocalUnicast isGlobalUnicast', '<ip>.@()'),
    ...[
      '<cidr>.containsIP(<ip>)',
      '<cidr>.containsIP(<ipText>)',
      '<cidr>.containsCIDR(<cidr>)',
      '<cidr>.containsCIDR(<cidrText>)',
    ],
    'format.named(<string>).hasValue()',
  ],
  string: [
    ...each('<int> <uint> <double> <bool> <bytes> <timestamp> <duration> <ip> <cidr> <dyn>', 'string(@)'),
    ...each('lowerAscii upperAscii trim', '<string>.@()'),
    ...each('<int> <uint> <double> <string> <dyn> <ints> <map> <duration> <bytes>', '(<template> + "").format([@])'),
    ...each('getScheme getHost getHostname getPort getEscapedPath', '<url>.@()'),
    ...[
      '(<string> + <string>)',
      '<string>.charAt(<small>)',
      '<string>.substring(<small>)',
      '<string>.substring(<small>, <small>)',
    ],
    ...[
      '<string>.replace(<string>, <string>)',
      '<string>.replace(<string>, <string>, <small>)',
      'strings.quote(<string>)',
    ],
    ...[
      '<strings>.join()',
      '<strings>.join(<string>)',
      '<string>.find(<regex>)',
      '<strings>.min()',
      '<template>.format([<dyn>])',
    ],
    ...[
      "'%s'.format([<url>.getQuery()])",
      '(<bool> ? <string> : <string>)',
      'object.spec.labels[?<string>].orValue(<string>)',
    ],
  ],
  bytes: ['bytes(<string>)', '(<bytes> + <bytes>)'],
  dyn: [
    'dyn(<any>)',
    '<dyn>[<dyn>]',
    '<dyn>.<field>',
    '(<dyn> + <dyn>)',
    '(<bool> ? <dyn> : <any>)',
    '<dyn>.?<field>.orValue(<dyn>)',
  ],
  any: ['<int>', '<uint>', '<double>', '<string>', '<bool>', '<ints>', '<map>', 'null'],
  ints: [
    ...[
      '[<int>, <int>]',
      '(<ints> + <ints>)',
      '<ints>.map(x, x * <int>)',
      '<ints>.filter(x, 6 / x > <small>)',
      '[?optional.none().or(<optional>)]',
    ],
    ...[
      '<ints>.map(x, x != <small>, 6 / (x - 1))',
      '<ints>.transformList(i, x, i + x)',
      '<ints>.transformList(i, x, i > 0, x)',
    ],
    ...[
      '<ints>.sort()',
      '<ints>.sortBy(x, -x)',
      '<ints>.reverse()',
      '<ints>.distinct()',
      '<ints>.slice(<small>, <small>)',
    ],
    ...[
      'lists.range(<small>)',
      '[<ints>, <ints>].flatten()',
      'object.spec.nested.flatten(<small>)',
      '[<optional>].unwrapOpt()',
    ],
  ],
  strings: [
    ...[
      '<string>.split(<string>)',
      '<string>.split(<string>, <small>)',
      '<string>.findAll(<regex>)',
      '<string>.findAll(<regex>, <small>)',
    ],
    ...['<map>.map(k, k + <string>)', '<strings>.sort()', 'object.spec.containers.map(c, c.limits.memory + "")'],
    ...Array(4).fill('<format>.validate(<nameText>).orValue([])'),
  ],
  map: [
    '{<string> + "": <int>}',
    '{?<string> + "": optional.none().or(<optional>)}',
    '<map>.transformMap(k, v, v + <int>)',
    '[1, 1].transformMapEntry(i, x, i < <small>, {<string> + "": x})',
  ],
  optional: [
    ...[
      'optional.of(<int>)',
      'optional.ofNonZeroValue(<int>)',
      '<optional>.or(<optional>)',
      '<ints>[?<small>]',
      '<map>[?<string>]',
    ],
    ...['<optional>.optMap(x, x + <int>)', '<optional>.optFlatMap(x, <ints>[?x])', '<ints>.first()', '<ints>.last()'],
  ],
  duration: ['(<duration> + <duration>)', '(<duration> - <duration>)', '(<timestamp> - <timestamp>)'],
  timestamp: ['(<timestamp> + <duration>)', '(<timestamp> - <duration>)', 'timestamp(<int>)'],
  quantity: each('add sub', '<quantity>.@(<quantity>)').concat(each('add sub', '<quantity>.@(<small>)')),
  ip: ['<cidr>.ip()'],
  cidr: ['<cidr>.masked()'],
};

const ROOTS = ['bool', 'bool', 'bool', 'int', 'int', 'string', 'string', 'strings', 'ints', 'dyn', 'map', 'uint'];

export function generateExpressions(seed, count) {
  const draws = fc.sample(fc.noBias(fc.infiniteStream(fc.noBias(fc.nat()))), { seed, numRuns: 1 })[0];
  const draw = (bound) => draws.next().value % bound;
  const pick = (items) => items[draw(items.length)];

  function generate(wanted, depth) {
    // Now and then a value of some other type takes a place, unseen by the checker or not.
    const roll = depth < 3 && BRANCHES[wanted] ? draw(100) : 100;
    const kind = roll < 9 ? 'dyn' : roll < 10 ? 'any' : wanted;
    const goesOn = BRANCHES[kind] && (!LEAVES[kind] || depth === 3 || draw(4) < depth);
    return pick(goesOn ? BRANCHES[kind] : LEAVES[kind]).replace(/<(\w+)>/g, (_, inner) => generate(inner, depth - 1));
  }

  return Array.from({ length: count }, () => generate(pick(ROOTS), 3));
}
