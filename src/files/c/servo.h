
/* The arm: mm and radians, with the base at (0, 0). At angle 0 every link points along +y,
 * and a positive angle turns a link anticlockwise from the link before it. */
#define DDPG_ARM_JOINTS DDPG_ARM_ACTIONS
#define DDPG_ARM_REACH @REACH@
#define DDPG_ARM_RADIANS_A_STEP @RADIANS_A_STEP@
#define DDPG_ARM_BLOCK_TOLERANCE @BLOCK_TOLERANCE@

@GEOMETRY@
/* Hobby servos report nothing, so this remembers what each was told. */
typedef struct {
    float angle[DDPG_ARM_JOINTS];     /* radians */
    float zero[DDPG_ARM_JOINTS];      /* the servo's degrees when the joint's angle is 0 */
    float direction[DDPG_ARM_JOINTS]; /* 1 if more degrees turn the link anticlockwise, else -1 */
} ddpg_arm_servos;

/* Starts each joint half way between its limits, with zero at 90 degrees and direction 1. */
static inline void ddpg_arm_init(ddpg_arm_servos *arm) {
    for (int j = 0; j < DDPG_ARM_JOINTS; j++) {
        float low = DDPG_ARM_READ(ddpg_arm_joint_min[j]), high = DDPG_ARM_READ(ddpg_arm_joint_max[j]);
        arm->angle[j] = (low + high) / 2.0f;
        arm->zero[j] = 90.0f;
        arm->direction[j] = 1.0f;
    }
}

/* Call every DDPG_ARM_TIME_STEP seconds with the block's position in mm, and send `degrees` to
 * the servos. A position that is not finite leaves the arm where it is. */
static inline void ddpg_arm_step(ddpg_arm_servos *arm, float block_x, float block_y,
                                 float degrees[DDPG_ARM_JOINTS]) {
    float observation[DDPG_ARM_OBSERVATIONS], speed[DDPG_ARM_JOINTS];
    float link_x[DDPG_ARM_JOINTS], link_y[DDPG_ARM_JOINTS];
    float heading = 0.0f, gap_x = block_x, gap_y = block_y;
    for (int j = 0; j < DDPG_ARM_JOINTS; j++) {
        heading += arm->angle[j];
        link_x[j] = -sinf(heading);
        link_y[j] = cosf(heading);
        gap_x -= link_x[j] * DDPG_ARM_READ(ddpg_arm_lengths[j]);
        gap_y -= link_y[j] * DDPG_ARM_READ(ddpg_arm_lengths[j]);
    }
    float distance = sqrtf(gap_x * gap_x + gap_y * gap_y);
    observation[0] = distance < DDPG_ARM_BLOCK_TOLERANCE ? 1.0f : 0.0f;
    for (int j = 0; j < DDPG_ARM_JOINTS; j++) {
        observation[1 + 2 * j] = (link_x[j] * gap_x + link_y[j] * gap_y) / DDPG_ARM_REACH;
        observation[2 + 2 * j] = (link_x[j] * gap_y - link_y[j] * gap_x) / DDPG_ARM_REACH;
        observation[3 + 2 * DDPG_ARM_JOINTS + j] = arm->angle[j];
    }
    observation[1 + 2 * DDPG_ARM_JOINTS] = block_x / DDPG_ARM_REACH;
    observation[2 + 2 * DDPG_ARM_JOINTS] = block_y / DDPG_ARM_REACH;
    ddpg_arm_act(observation, speed);
    for (int j = 0; j < DDPG_ARM_JOINTS; j++) {
        float low = DDPG_ARM_READ(ddpg_arm_joint_min[j]), high = DDPG_ARM_READ(ddpg_arm_joint_max[j]);
        float turn = isfinite(distance) ? fminf(fmaxf(speed[j], -1.0f), 1.0f) : 0.0f;
        arm->angle[j] = fminf(fmaxf(arm->angle[j] + DDPG_ARM_RADIANS_A_STEP * turn, low), high);
        degrees[j] = arm->zero[j] + arm->direction[j] * arm->angle[j] * 57.29578f;
    }
}
