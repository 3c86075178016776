import { expect, test } from 'vitest';
import { folder } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { check } from './documents.ts';

const page = (sum) => `Baking
======

.. docex: setup python
   loaves = 2

.. note::

   .. doctest::
      :hide:

      >>> loaves + 1
      ${sum}

      >>> loaves
      2

.. docex: runnable
.. code-block:: bash

  test "$(echo '..
  a')" = '..
  a'

..
   .. code-block:: bash

      exit 1

.. _oven:

.. code:: json

   {}
`;

test('the code directives of a .rst page are fences, and --update keeps their indentation', async (context) => {
  needProgram(context, 'python3');
  const docex = { files: ['*.rst'], labels: [{ language: 'pycon', label: 'runnable' }] };
  const project = folder({ 'verigraph.json': { docex }, 'guide.rst': page(4) });
  expect(await check(project)).toMatchObject({
    rows: [
      { line: 13, status: 'output-mismatch', expected: '4', actual: '3' },
      { line: 19, status: 'pass' },
      { line: 32, status: 'unlabelled', advice: expect.stringContaining('".. docex: runnable"') },
    ],
    warnings: [],
  });
  await check(project, { update: true });
  expect(project.read('guide.rst')).toBe(page(3));
});
