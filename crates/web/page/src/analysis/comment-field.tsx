import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { TreeNode } from '../protocol';
import { editStudy, study } from '../state/study';
import { attempt } from '../ui/notices';

/** Each edit redraws the whole game, which in a long one would hold up the typing. */
const PAUSE_MS = 300;

/** The comment on one move of one game. It is sent when the user pauses or leaves. */
export function CommentField({ node }: { node: TreeNode }): VNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const unsent = useRef<{ text: string; serial?: number; timer: number } | undefined>(undefined);

  const send = (): void => {
    if (!unsent.current) return;
    const { text, serial, timer } = unsent.current;
    unsent.current = undefined;
    clearTimeout(timer);
    attempt(editStudy({ type: 'comment', text }, node.id, serial));
  };
  const write = (text: string): void => {
    clearTimeout(unsent.current?.timer);
    unsent.current = { text, serial: study.value?.serial, timer: setTimeout(send, PAUSE_MS) };
  };

  useLayoutEffect(() => {
    addEventListener('pagehide', send);
    return () => {
      removeEventListener('pagehide', send);
      send();
    };
  }, []);
  useLayoutEffect(() => {
    // While the user writes, the field is ahead of the server.
    if (field.current && field.current !== document.activeElement) field.current.value = node.comment;
  }, [node.comment]);

  return (
    <textarea
      ref={field}
      rows={1}
      maxLength={20_000}
      aria-label="Comment"
      placeholder={node.san ? `Comment on ${node.san}` : 'Comment on the game'}
      onInput={event => write(event.currentTarget.value)}
      onBlur={send}
    />
  );
}
