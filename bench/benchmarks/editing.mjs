// From a keystroke in code that uses a large library to the right, changed completion or hover.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectWord, withServer } from '../lib/client.mjs';
import { timesBetter } from '../lib/goals.mjs';
import { LANGUAGE_SERVERS } from '../lib/peers.mjs';
import { median } from '../lib/statistics.mjs';
import { rangeOn, workspaceWith } from '../lib/workspaces.mjs';

const EDITS = 20;

/** Each source ends within a function. A probe is an expression there, a word of its type, and one of its members. */
const PROGRAMS = {
  pandas: {
    source: `import pandas as pd

def load(path: str) -> pd.DataFrame:
    return pd.read_csv(path).dropna()

def report(path: str):
    orders = load(path)
    recent = orders.sort_values("day").head(100)
    by_city = recent.groupby("city")
`,
    probes: [
      ['recent.reset_index()', 'DataFrame', 'pivot_table'],
      ['by_city', 'DataFrameGroupBy', 'ngroup'],
    ],
  },
  Django: {
    source: `from django.db import models
from django.http import HttpRequest, JsonResponse

class Order(models.Model):
    city = models.CharField(max_length=80)
    total = models.DecimalField(max_digits=8, decimal_places=2)

def create(request: HttpRequest):
    order = Order(city=request.GET["city"])
    response = JsonResponse({"id": order.pk})
`,
    probes: [
      ['order', 'Order', 'refresh_from_db'],
      ['response', 'JsonResponse', 'set_cookie'],
    ],
  },
  SQLAlchemy: {
    source: `from sqlalchemy import String, select
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

class Base(DeclarativeBase): ...

class Order(Base):
    __tablename__ = "orders"
    id: Mapped[int] = mapped_column(primary_key=True)
    city: Mapped[str] = mapped_column(String(80))

def report(session: Session, city: str):
    query = select(Order).where(Order.city == city)
`,
    probes: [
      ['query.order_by(Order.id)', 'Select', 'group_by'],
      ['session.scalars(query)', 'ScalarResult', 'one_or_none'],
    ],
  },
};

export const editing = Object.entries(PROGRAMS).map(([library, program]) => {
  const figure = (action) => ({ label: `Edit to ${action}, ${library}`, unit: 'ms', must: timesBetter(5, 'Pyright') });
  return {
    name: `editing-${library.toLowerCase()}`,
    table: 'editing',
    contenders: LANGUAGE_SERVERS,
    runs: 3,
    figures: { complete: figure('completion'), hover: figure('hover') },
    prepare() {
      const root = workspaceWith();
      writeFileSync(join(root, 'main.py'), program.source);
      return (contender) => withServer(contender, root, (server) => editAndAsk(server, program));
    },
  };
});

/** The last line is rewritten before each request, and never to an earlier text. */
async function editAndAsk(server, { source, probes }) {
  const uri = server.open(join(server.root, 'main.py'));
  const line = source.split('\n').length - 1;
  let written = '';

  async function timed(method, text, character, word) {
    const started = performance.now();
    server.replace(uri, rangeOn(line, 0, written.length), text);
    written = text;
    const answer = await server.request(method, { textDocument: { uri }, position: { line, character } });
    const ms = performance.now() - started;
    expectWord(answer, word);
    return ms;
  }

  const times = { complete: [], hover: [] };
  for (let round = 0; round < EDITS; round++) {
    const [expression, , member] = probes[round % 2];
    const text = `    value${round} = ${expression}.`;
    times.complete.push(await timed('textDocument/completion', text, text.length, member));
  }
  for (let round = 0; round < EDITS; round++) {
    const [expression, type] = probes[round % 2];
    times.hover.push(await timed('textDocument/hover', `    value${round} = ${expression}`, 4, type));
  }
  return { complete: median(times.complete), hover: median(times.hover) };
}
