import { useEffect, useState } from 'preact/hooks';
import { Icon } from '../parts/icon';

export function TimeLeft({ deadline }: { deadline: string }) {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.floor((Date.parse(deadline) - now) / 1000));
  return (
    <span class="time-left" role="timer" title="With no answer by then, the call is denied">
      <Icon name="watch" tone={seconds < 60 ? 'ask' : undefined} />
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')}
      <span class="unseen"> left</span>
    </span>
  );
}
