//! Transitions as rows of plain numbers: what passes between an environment and an agent.

use bytemuck::Pod;

/// Names the numbers of a state.
pub(crate) fn view<T: Pod>(state: &[f32]) -> &T {
    bytemuck::from_bytes(bytemuck::cast_slice(state))
}

pub(crate) fn view_mut<T: Pod>(state: &mut [f32]) -> &mut T {
    bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(state))
}

/// One step of experience. It holds states, which are observed when it is sampled, so that a
/// sample can first be given another goal.
pub struct Transition<'a> {
    /// s.
    pub state: &'a mut [f32],
    /// a, in −1..1.
    pub action: &'a mut [f32],
    /// r.
    pub reward: &'a mut f32,
    /// s′.
    pub next: &'a mut [f32],
    /// 1 if nothing follows s′, and otherwise 0. A time limit is no such end.
    pub terminal: &'a mut f32,
}

/// The sizes of a transition's parts. Its row is reward, terminal, state, next state, action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// How many numbers make a state.
    pub state_len: usize,
    /// How many make an action.
    pub action_len: usize,
}

impl Layout {
    /// How many numbers make a row.
    pub fn width(self) -> usize {
        2 + 2 * self.state_len + self.action_len
    }

    /// Names the parts of a row.
    #[inline(always)]
    pub fn split(self, row: &mut [f32]) -> Transition<'_> {
        let [reward, terminal, rest @ ..] = row else { unreachable!("a row has its full width") };
        let (state, rest) = rest.split_at_mut(self.state_len);
        let (next, action) = rest.split_at_mut(self.state_len);
        Transition { state, action, reward, next, terminal }
    }
}

/// A copy of a sampled transition and, for multi-step returns, of those that followed it.
pub struct Segment<'a> {
    /// Of each row.
    pub layout: Layout,
    /// One row or more.
    pub rows: &'a mut [f32],
}

impl Segment<'_> {
    /// The sampled transition.
    #[inline(always)]
    pub fn first(&mut self) -> Transition<'_> {
        self.layout.split(&mut self.rows[..self.layout.width()])
    }

    /// Changes every state, before and after, as the task's own type.
    #[inline(always)]
    pub fn alter_states<State: Pod>(&mut self, alter: impl Fn(&mut State)) {
        for Transition { state, next, .. } in self.transitions() {
            alter(view_mut(state));
            alter(view_mut(next));
        }
    }

    /// Changes every action likewise.
    #[inline(always)]
    pub fn alter_actions<Action: Pod>(&mut self, alter: impl Fn(&mut Action)) {
        self.transitions().for_each(|transition| alter(view_mut(transition.action)));
    }

    /// Each transition, in order.
    #[inline(always)]
    pub fn transitions(&mut self) -> impl Iterator<Item = Transition<'_>> {
        let (layout, mut rest) = (self.layout, &mut *self.rows);
        // Not `chunks_exact_mut`, whose division would cost more than the work on a row.
        std::iter::from_fn(
            #[inline(always)]
            move || rest.split_off_mut(..layout.width()).map(|row| layout.split(row)),
        )
    }
}

/// A stored transition and the rest of its episode, as far as that has been played.
#[derive(Clone, Copy)]
pub struct Future<'a> {
    /// Of each row.
    pub layout: Layout,
    /// Rows in a ring.
    pub ring: &'a [f32],
    /// Where the first of them is.
    pub first: usize,
    /// How many there are: 1 or more.
    pub steps: usize,
}

impl<'a> Future<'a> {
    /// The row this many steps on.
    #[inline(always)]
    pub fn row(&self, ahead: usize) -> &'a [f32] {
        let start = (self.first + ahead) * self.layout.width();
        let start = start.checked_sub(self.ring.len()).unwrap_or(start);
        &self.ring[start..][..self.layout.width()]
    }

    /// The state that that row began in.
    #[inline(always)]
    pub fn state(&self, ahead: usize) -> &'a [f32] {
        &self.row(ahead)[2..][..self.layout.state_len]
    }

    /// The state that it led to.
    #[inline(always)]
    pub fn next_state(&self, ahead: usize) -> &'a [f32] {
        &self.row(ahead)[2 + self.layout.state_len..][..self.layout.state_len]
    }
}
