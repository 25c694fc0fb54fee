import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Side, TreeNode } from '../protocol';
import { type Cursor, opposite } from '../state/cursor';
import { moveNumber } from '../ui/words';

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
  useLayoutEffect(() => {
    // Not scrollIntoView, which on a phone would scroll the board away.
    const list = element.current;
    const current = list?.querySelector<HTMLElement>('[aria-current]');
    list?.scrollTo({ top: current ? current.offsetTop - list.clientHeight / 2 : 0 });
  }, [cursor.current.value?.id, moves.length, moves.filter(node => node.glyphs).length]);

  const cells: ComponentChildren[] = [root?.comment && <Aside>{root.comment}</Aside>];
  let rowIsOpen = false;
  for (const node of moves) {
    if (node.intro) cells.push(<Aside>{node.intro}</Aside>);
    if (mover(node) === 'white' || !rowIsOpen || node.intro) cells.push(<span class="number">{node.number}</span>);
    cells.push(<Move cursor={cursor} node={node} />);

    const variations = alternatives(cursor, node);
    const said = remark?.(node);
    rowIsOpen = !said && !node.comment && variations.length === 0;
    if (!rowIsOpen) {
      const lines = variations.map(first => <Variation key={first.id} cursor={cursor} first={first} />);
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

function Aside({ children }: { children: ComponentChildren }): VNode {
  return <div class="aside">{children}</div>;
}

function Variation({ cursor, first }: { cursor: Cursor; first: TreeNode }): VNode {
  let interrupted = true;
  const parts = cursor.lineFrom(first).map(node => {
    const numbered = interrupted || mover(node) === 'white';
    const variations = alternatives(cursor, node);
    interrupted = node.comment !== '' || variations.length > 0;
    return [
      node.intro && `${node.intro} `,
      <Move key={node.id} cursor={cursor} node={node} numbered={numbered} />,
      ` ${node.comment} `,
      variations.map(other => <Variation key={other.id} cursor={cursor} first={other} />),
    ];
  });
  return <div class="variation">{parts}</div>;
}

function Move({ cursor, node, numbered }: { cursor: Cursor; node: TreeNode; numbered?: boolean }): VNode {
  const current = node.id === cursor.current.value?.id;
  // The arrow keys go from move to move, so Tab need stop at only one.
  const tabStop = current || node.parent === cursor.current.value?.id;
  return (
    <button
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
