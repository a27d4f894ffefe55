import { expect, test } from 'vitest';
import { projectWith } from '../check/project.js';
import { MINIATURES } from './miniatures.js';

test('a model that is made at run time is no unknown type to strict mode', () => {
  const diagnostics = projectWith({
    ...MINIATURES,
    'pyrightconfig.json': '{"typeCheckingMode": "strict", "reportMissingTypeStubs": false}',
    'main.py': 'from pydantic import create_model\nMade = create_model("Made", size=int)\nreveal_type(Made().size)\n',
  })('main.py');
  expect(diagnostics.map(({ message }) => message)).toEqual(['Type of "Made().size" is "Any"']);
});
