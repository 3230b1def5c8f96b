// Just enough of Arduino to run the example sketch: it types "60 160", then prints the servos.
#include <cctype>
#include <cstdio>

struct Servo {
  long degrees = 0;
  void attach(int) {}
  void write(long value) { degrees = value; }
};

struct {
  int numbersRead = 0;
  void begin(long) {}
  void setTimeout(long) {}
  void println(const char *) {}
  bool available() { return numbersRead < 2; }
  int peek() { return '6'; }
  void read() {}
  float parseFloat() { return numbersRead++ == 0 ? 60 : 160; }
} Serial;

unsigned long now;
unsigned long micros() { return now; }
void delay(long) {}
bool isSpace(int letter) { return isspace(letter); }

void setup();
void loop();
extern Servo servos[];

int main() {
  setup();
  for (; now < 5000000; now += 1000) loop();
  for (int joint = 0; joint < 3; joint++) printf("%ld\n", servos[joint].degrees);
}
