import { Settings } from 'lucide-preact';
import type { VNode } from 'preact';
import { AnalysisView } from './analysis/analysis-view';
import { DrillsView } from './coach/drills-view';
import { LibraryView } from './library/library-view';
import { PlayView } from './play/play-view';
import { connection } from './server/socket';
import { SettingsDialog } from './settings-dialog';
import { navigate, type Path, path } from './state/route';
import { IconButton } from './ui/button';
import { dialog, openDialog } from './ui/dialog';
import { Notices } from './ui/notices';

const views: { path: Path; name: string; View: () => VNode | null }[] = [
  { path: '/', name: 'Play', View: PlayView },
  { path: '/analyse', name: 'Analyse', View: AnalysisView },
  { path: '/drills', name: 'Drills', View: DrillsView },
  { path: '/library', name: 'Library', View: LibraryView },
];

export function App(): VNode {
  const View = connection.value === 'locked' ? Locked : views.find(view => view.path === path.value)?.View;
  return (
    <>
      <header class="masthead">
        <h1>
          <img src="/icon.svg" alt="" />
          <span>Kaligono</span>
        </h1>
        <nav aria-label="Views">
          {views.map(view => (
            <ViewLink key={view.path} to={view.path} name={view.name} />
          ))}
        </nav>
        <IconButton icon={Settings} label="Settings" onClick={() => openDialog(<SettingsDialog />)} />
      </header>
      <main>
        {connection.value === 'lost' && (
          <p class="banner" role="alert">
            Kaligono is not running. Your game is saved, and goes on when you start <code>kaligono web</code> again.
          </p>
        )}
        {View && <View />}
        {dialog.value}
      </main>
      <Notices />
    </>
  );
}

function ViewLink({ to, name }: { to: Path; name: string }): VNode {
  const follow = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(to);
  };
  return (
    <a href={to} aria-current={to === path.value ? 'page' : undefined} onClick={follow}>
      {name}
    </a>
  );
}

function Locked(): VNode {
  return (
    <section class="card empty">
      <h2>This browser has no key yet</h2>
      <p>
        Open the address that <code>kaligono web</code> printed in your terminal. It carries the key to your games,
        which this browser then remembers.
      </p>
    </section>
  );
}
