// Drives hobby servos with a servo-arm policy. NOT TRIED ON HARDWARE: keep the power switch in reach.
//
//   ddpg-arm train --task servo-arm --set links=120,90 --out servo.json
//   ddpg-arm export servo.json --to c --out examples/servo_arm/policy.h
//
// Then type a block position in mm, such as "60 140", into the serial monitor.
//
// With two links and the default networks it takes 28 kB of flash on an ATmega328P, before the
// Servo library: 20 kB of weights and 8 kB of code. An 8-bit board may well be too slow for 30
// steps a second; use a 32-bit one, or train with --set hidden=32,32 and a longer control_period.

#include <Servo.h>

#include "policy.h"

// From the base outwards. Measure your own arm's zeros and directions.
const int PINS[] = {9, 10, 11, 6};
const float ZERO_DEGREES[] = {90, 90, 90, 90};
const float DIRECTIONS[] = {1, 1, 1, 1};

Servo servos[DDPG_ARM_JOINTS];
ddpg_arm_servos arm;
// Until a block is given, the arm stays where it is.
float blockX = NAN, blockY = NAN;
unsigned long lastStep;

void setup() {
  Serial.begin(115200);
  Serial.setTimeout(5);
  while (!ddpg_arm_self_test()) {
    Serial.println("The policy fails its self-test on this board.");
    delay(1000);
  }
  ddpg_arm_init(&arm);
  for (int joint = 0; joint < DDPG_ARM_JOINTS; joint++) {
    arm.zero[joint] = ZERO_DEGREES[joint];
    arm.direction[joint] = DIRECTIONS[joint];
    servos[joint].attach(PINS[joint]);
  }
}

void loop() {
  if (Serial.available() && isSpace(Serial.peek())) {
    Serial.read();
  } else if (Serial.available()) {
    blockX = Serial.parseFloat();
    blockY = Serial.parseFloat();
  }
  if (micros() - lastStep < DDPG_ARM_TIME_STEP * 1e6f) return;
  lastStep = micros();

  float degrees[DDPG_ARM_JOINTS];
  ddpg_arm_step(&arm, blockX, blockY, degrees);
  for (int joint = 0; joint < DDPG_ARM_JOINTS; joint++) servos[joint].write(lroundf(degrees[joint]));
}
