import { useComputed } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Side, TreeNode } from '../protocol';
import { type Cursor, opposite } from '../state/cursor';
import { moveNumber } from '../ui/words';

/** Deeper variations stand side by side: there is no room to indent them, and the browser's stack would overflow. */
const DEEPEST = 30;

interface Props {
  cursor: Cursor;
  /** Shown while there are no moves. */
  empty: ComponentChildren;
  /** Whatever else there is to say of a move of the main line. */
  remark?: (node: TreeNode) => VNode | null | undefined;
}

/** The main line in two columns, broken by comments and variations. */
export function MoveList({ cursor, empty, remark }: Props): VNode {
  const element = useRef<HTMLElement>(null);
  const [root, ...moves] = cursor.mainLine.value;
  const atStart = useComputed(() => cursor.current.value?.parent === null).value;
  useLayoutEffect(() => {
    if (atStart) element.current?.scrollTo({ top: 0 });
  }, [atStart]);

  const cells: ComponentChildren[] = [root?.comment && <Aside>{root.comment}</Aside>];
  let rowIsOpen = false;
  for (const node of moves) {
    if (node.intro) cells.push(<Aside>{node.intro}</Aside>);
    if (mover(node) === 'white' || !rowIsOpen || node.intro) cells.push(<span class="number">{node.number}</span>);
    cells.push(<Move key={node.id} cursor={cursor} node={node} />);

    const variations = alternatives(cursor, node);
    const said = remark?.(node);
    rowIsOpen = !said && !node.comment && variations.length === 0;
    if (!rowIsOpen) {
      const lines = variations.map(first => <Variation key={first.id} cursor={cursor} first={first} depth={1} />);
      cells.push(
        <Aside>
          {said}
          {node.comment}
          {lines}
        </Aside>,
      );
    }
  }
  return (
    <section class="move-list" aria-label="Moves" ref={element}>
      <div class="moves">{cells}</div>
      {moves.length === 0 && <div class="empty">{empty}</div>}
    </section>
  );
}

function mover(node: TreeNode): Side {
  return opposite(node.diagram.turn);
}

/** The other moves that were tried instead of `node`, if it is the main one. */
function alternatives(cursor: Cursor, node: TreeNode): TreeNode[] {
  const [main, ...others] = cursor.node(node.parent)?.children ?? [];
  return main === node.id ? others.flatMap(id => cursor.node(id) ?? []) : [];
}

/** These first moves of variations, and those of every variation inside them. */
function withAllInside(cursor: Cursor, firsts: TreeNode[]): TreeNode[] {
  const all = [...firsts];
  for (const first of all) all.push(...cursor.lineFrom(first).flatMap(node => alternatives(cursor, node)));
  return all;
}

function Aside({ children }: { children: ComponentChildren }): VNode {
  return <div class="aside">{children}</div>;
}

function Variation({ cursor, first, depth }: { cursor: Cursor; first: TreeNode; depth: number }): VNode {
  let interrupted = true;
  const parts = cursor.lineFrom(first).map(node => {
    const numbered = interrupted || mover(node) === 'white';
    const nested = depth < DEEPEST ? alternatives(cursor, node) : [];
    const variations = depth + 1 === DEEPEST ? withAllInside(cursor, nested) : nested;
    interrupted = node.comment !== '' || variations.length > 0;
    return [
      node.intro && `${node.intro} `,
      <Move key={node.id} cursor={cursor} node={node} numbered={numbered} />,
      ` ${node.comment} `,
      variations.map(other => <Variation key={other.id} cursor={cursor} first={other} depth={depth + 1} />),
    ];
  });
  return <div class="variation">{parts}</div>;
}

function Move({ cursor, node, numbered }: { cursor: Cursor; node: TreeNode; numbered?: boolean }): VNode {
  const element = useRef<HTMLButtonElement>(null);
  // Each move watches the cursor for itself, so that a step through a long game redraws only the moves it touches.
  const current = useComputed(() => node.id === cursor.current.value?.id).value;
  // The arrow keys go from move to move, so Tab need stop at only one.
  const tabStop = useComputed(() => node.id === cursor.current.value?.children[0]).value || current;
  useLayoutEffect(() => {
    if (!current || !element.current) return;
    // Not scrollIntoView, which on a phone would scroll the board away.
    const list = element.current.closest('.move-list');
    list?.scrollTo({ top: element.current.offsetTop - list.clientHeight / 2 });
  }, [current, node]);
  return (
    <button
      ref={element}
      type="button"
      class={`move ${mover(node)}`}
      data-glyphs={node.glyphs}
      aria-current={current || undefined}
      tabIndex={tabStop ? 0 : -1}
      onClick={() => cursor.go(node.id)}
    >
      {numbered && <small>{moveNumber(node.number, mover(node))}</small>}
      {node.san}
      {node.glyphs}
    </button>
  );
}
