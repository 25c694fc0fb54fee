import { computed, signal } from '@preact/signals';
import type { Side, TreeNode } from '../protocol';

/** A game's tree, the place in it that this tab shows, and from which side. */
export class Cursor {
  readonly orientation = signal<Side>('white');
  private readonly nodes = signal(new Map<number, TreeNode>());
  private readonly chosen = signal<number>();

  /** The start position, and each move of the main line. */
  readonly mainLine = computed(() => this.lineFrom(this.nodes.value.values().next().value));
  /** The chosen node, or else the end of the main line. */
  readonly current = computed(() => this.node(this.chosen.value) ?? this.mainLine.value.at(-1));
  /** The nodes from the start position to the current one. */
  readonly path = computed(() => {
    const path: TreeNode[] = [];
    for (let node = this.current.value; node; node = this.node(node.parent)) path.push(node);
    return path.reverse();
  });
  readonly opening = computed(() => this.path.value.findLast(node => node.opening)?.opening);

  load(nodes: TreeNode[]): void {
    this.nodes.value = new Map(nodes.map(node => [node.id, node]));
  }

  node(id: number | null | undefined): TreeNode | undefined {
    return this.nodes.value.get(id ?? -1);
  }

  /** `first`, and the main move after each move from there. */
  lineFrom(first: TreeNode | undefined): TreeNode[] {
    const line: TreeNode[] = [];
    for (let node = first; node; node = this.node(node.children[0])) line.push(node);
    return line;
  }

  /** Goes to the node, if there is one. */
  go(id: number | null | undefined): void {
    if (this.node(id)) this.chosen.value = id ?? undefined;
  }

  first = (): void => this.go(this.mainLine.value[0]?.id);
  back = (): void => this.go(this.current.value?.parent);
  forward = (): void => this.go(this.current.value?.children[0]);
  last = (): void => {
    this.chosen.value = undefined;
  };
  flip = (): void => {
    this.orientation.value = opposite(this.orientation.value);
  };

  /** Goes to the next alternative to the current move. */
  sideways = (): void => {
    const current = this.current.value;
    const siblings = this.node(current?.parent)?.children ?? [];
    this.go(siblings[(siblings.indexOf(current?.id ?? -1) + 1) % siblings.length]);
  };
}

export function opposite(side: Side): Side {
  return side === 'white' ? 'black' : 'white';
}
