import { ArrowUp, ChevronsUp, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Edit, TreeNode } from '../protocol';
import { editStudy, studyCursor } from '../state/study';
import { IconButton } from '../ui/button';
import { attempt, notify } from '../ui/notices';

/** The comment on a move, and what else can be done to it. */
export function NoteEditor({ node }: { node: TreeNode }): VNode {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    // While the user writes, the field is ahead of the server.
    if (field.current && field.current !== document.activeElement) field.current.value = node.comment;
  }, [node.comment]);

  const edit = (edit: Edit): Promise<boolean> => attempt(editStudy(edit, node.id));
  const remove = async (): Promise<void> => {
    if (await edit({ type: 'delete' })) {
      notify({ text: `Deleted from ${node.san} on.`, undo: () => editStudy({ type: 'undoDelete' }) });
    }
  };
  const onMainLine = studyCursor.mainLine.value.includes(node);
  return (
    <div class="note-editor">
      <textarea
        ref={field}
        rows={1}
        maxLength={20_000}
        aria-label="Comment"
        placeholder={node.san ? `Comment on ${node.san}` : 'Comment on the game'}
        onInput={event => edit({ type: 'comment', text: event.currentTarget.value })}
      />
      <IconButton
        icon={ArrowUp}
        label="Promote the variation"
        disabled={onMainLine}
        onClick={() => edit({ type: 'promote' })}
      />
      <IconButton
        icon={ChevronsUp}
        label="Make it the main line"
        disabled={onMainLine}
        onClick={() => edit({ type: 'makeMainLine' })}
      />
      <IconButton icon={Trash2} label="Delete from this move" disabled={node.parent === null} onClick={remove} />
    </div>
  );
}
