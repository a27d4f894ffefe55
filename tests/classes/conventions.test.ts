import { test } from 'vitest';
import { check } from '../literate.js';

/** Checks the code with the rule on, and that nothing is reported with it off. */
function checkRule(rule: string, python: string) {
  check(python.replaceAll('# error', `# error: ${rule}`), { rules: { [rule]: 'error' } });
  check(python.replaceAll('  # error', ''));
}

test('reportImplicitOverride', () => {
  checkRule(
    'reportImplicitOverride',
    `
    from typing import override

    class Base:
        def open(self): ...
        def close(self): ...

    class Child(Base):
        def __init__(self): ...
        @override
        def open(self): ...
        def close(self): ...  # error
        def flush(self): ...
  `,
  );
});

test('reportMissingSuperCall', () => {
  checkRule(
    'reportMissingSuperCall',
    `
    from typing import final

    class Base:
        def __init__(self):
            super().__init__()
        def __enter__(self): ...

    class Child(Base):
        def __init__(self): ...  # error

    @final
    class Leaf:
        def __init__(self): ...
  `,
  );
});

test('reportPropertyTypeMismatch', () => {
  checkRule(
    'reportPropertyTypeMismatch',
    `
    class Timer:
        @property
        def seconds(self) -> float: ...
        @seconds.setter
        def seconds(self, value: int) -> None: ...
        @property
        def ticks(self) -> int: ...
        @ticks.setter
        def ticks(self, value: str) -> None: ...  # error
  `,
  );
});

test('reportUninitializedInstanceVariable', () => {
  checkRule(
    'reportUninitializedInstanceVariable',
    `
    from dataclasses import dataclass

    class Session:
        user: str
        token: str  # error
        retries = 0
        def __init__(self):
            self.user = ""
        def close(self):
            self.retries = 1
            self.closed = True  # error

    @dataclass
    class Point:
        x: int
  `,
  );
});
