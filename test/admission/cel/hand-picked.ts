/** Lists and maps to be quoted in an error. Each map has one key, as Go's order is random. */
const QUOTED = `
object.spec.mixed
object.spec.mixed + object.spec.mixed
object.spec.mixed + []
[] + object.spec.mixed
[object.spec.mixed]
[[1, 2], [3]]
[null]
{'a': [1, 2]}
{'a': object.spec.mixed}
object.spec.mixed.map(x, x)
object.spec.mixed.filter(x, true)
object.spec.mixed.slice(1, 7)
object.spec.mixed.reverse()
object.spec.mixed.distinct()
object.spec.mixed.sortBy(x, 1)
[object.spec.mixed].flatten()
[optional.of(object.spec.labels)].unwrapOpt()
url('/a?b=c&b=d').getQuery()
`
  .trim()
  .split('\n');

/** Corners that random expressions seldom reach. The server supplies the answers. */
export const HAND_PICKED = String.raw`
object.spec.__namespace__
request.__namespace__
object.spec.${'`a-b`'}
namespaceObject.metadata.uid
object.spec.ints.all(object, object > 0)
[1].all(request, request == 1)
[{'name': 1}].all(variables, variables.name == 1)
[1].all(int, int == 1)
[1].existsOne(x, x == 1)
[1].exists_one(i, x, x == 1)
cel.bind(x, 1, x)
math.greatest(1, 2)
'abc'.reverse()
quantity('1').sign()
has(variables.broken)
has(variables.name)
variables.?name.orValue('')
dyn(variables).name
[1, 'a']
[object.spec.i, 1]
{'a': 1, 'b': 'c'}
{'a': 1, 'a': 2}
{1: 'a'}[1u]
dyn({1: 'a'})[1.0]
{1.5: 'a'}[1.5]
[[], [1]]
[null, 1]
null == null
object.spec.s == null
'a' == null
[1] == null
true ? 1 : null
--1
- -1
!!1
-9223372036854775808 % -1
-9223372036854775808 / -1
9223372036854775808
1e400
1.e3
[1, 2,]
[,]
size([1],)
.object.spec.i
object.spec.in
object.spec.while
while
'\ud800'
b'\u00e9'
int('x')
false && int('x') == 1
duration('1d')
'a'.matches('(')
'a'.find('(')
'a'.find(object.spec.pattern)
'a'.matches('(?=a)' + '')
'a'.matches('a{1001}' + '')
'a'.matches('[b-a]' + '')
'a'.matches('\\8' + '')
'a'.matches('*' + '')
object.spec.i.matches('a')
object.spec.i.startsWith('a')
object.spec.i.find('a')
object.spec.i.lowerAscii()
object.spec.nothing.all(x, x)
object.spec.s.all(k, v, v)
object.spec.ints.all(x, x)
object.spec.mixed.join()
dyn(['a', dyn(1)]).join()
object.spec.labels[dyn(object.spec.ints + object.spec.ints)]
object.spec.labels[dyn(object.spec.ints.map(x, x))]
object.spec.labels[dyn([object.spec.i])]
object.spec.labels[object.spec.nothing]
object.spec.labels[object.spec.ints]
object.spec.labels[object.spec.labels]
object.spec.ints[object.spec.d]
object.spec.i.orValue(1)
object.spec.i.optMap(x, x)
'%s'.format([[?object.spec.i]])
'%s'.format([{?'a': object.spec.s}])
quantity('1') == object.spec.s
quantity('1') != object.spec.s
quantity('2') == quantity('1').add(1)
quantity('2') != quantity('1').add(1)
quantity('1').add(1) == quantity('2')
quantity('2') in [quantity('1').add(1)]
object.spec.s == quantity('1')
type(ip('::1')) == net.IP
dyn(type(quantity('1')))
dyn(type(url('/a')))
type(optional.none()) == optional_type
type(duration('1s')) == google.protobuf.Duration
string(1.0 / 0.0) + string(0.0 / 0.0) + string(1e6) + string(123456.0) + string(0.00001)
double('0x1p4')
double('1_0')
double('Infinity')
'%f %e %s'.format([1.0 / 0.0, 0.0 / 0.0, [1.0 / 0.0]])
'%.0f %.0f %.1f %.2f %f'.format([0.5, 1.5, 0.25, 2.675, -0.0])
'%.20f %f %e %e'.format([0.1, 1e21, -0.00012345678, 0.0])
'%.20e|'.format([1.5])
'%d'.format(['a'])
'%s'.format([1, 2])
'%s'.format([optional.none()])
'%s'.format([{'b': [1, 2.0, b'x', null], 'a': timestamp(0)}])
string(b'\xff' + b'')
timestamp('2024-01-01T5:00:00Z')
timestamp('2024-01-01t05:00:00z' + '')
string(timestamp('2024-01-01T05:00:00,5-00:30'))
string(duration('0.000000001s')) + string(duration('2540400h1ns'))
timestamp(0).getHours('')
timestamp(0).getHours('utc')
timestamp(0).getHours('+99:99')
'abc'.indexOf('', 9)
'abc'.indexOf('c', 9)
'abc'.lastIndexOf('')
''.lastIndexOf('a')
'abc'.replace('', '-', 2)
''.replace('', '-')
''.split('')
''.split(',')
[dyn(1), dyn(2.5)].sum()
object.spec.none.sum()
object.spec.none.min()
object.spec.mixed.max()
object.spec.mixed.isSorted()
url('https://a/b') == url('HTTPS://a/b')
format.named('uri').value().validate('x')
format.byte().validate('').hasValue()
object.spec.containers.all(c, c.?limits.?memory.orValue('1Mi').size() > 0)
object.spec.containers.exists(c, has(c.limits.memory) && quantity(c.limits.memory).isGreaterThan(quantity('1Mi')))
`
  .trim()
  .split('\n')
  .concat(QUOTED.map((value) => `[dyn('a'), dyn(${value})].join()`));
