import { useEffect, useState } from 'preact/hooks';
import { IconButton } from '../parts/icon';

const replayMs = 5000;

interface Props {
  readonly frames: number;
  /** Absent: now. */
  readonly moment: number | undefined;
  readonly label: string;
  readonly onChange: (moment: number | undefined) => void;
}

export function Timeline({ frames, moment, label, onChange }: Props) {
  const [playing, setPlaying] = useState(false);
  const last = frames - 1;
  const goTo = (frame: number) => onChange(frame < last ? frame : undefined);

  useEffect(() => {
    if (!playing) return undefined;
    if (moment === undefined) return setPlaying(false);
    const timer = setTimeout(() => goTo(moment + 1), Math.min(600, replayMs / frames));
    return () => clearTimeout(timer);
  }, [playing, moment]);

  function toggle() {
    if (!playing && moment === undefined) goTo(0);
    setPlaying(!playing);
  }

  return (
    <div class="timeline">
      <IconButton
        icon={playing ? 'debug-pause' : 'play'}
        label={playing ? 'Pause' : 'Replay its growth'}
        onClick={toggle}
      />
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={label}
        min={0}
        max={last}
        value={moment ?? last}
        onInput={({ currentTarget }) => {
          setPlaying(false);
          goTo(currentTarget.valueAsNumber);
        }}
      />
      <span class="quiet">{label}</span>
    </div>
  );
}
